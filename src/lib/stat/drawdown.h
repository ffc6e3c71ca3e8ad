/* Falls from a running peak, for values that arrive in time order. */
#ifndef WEIR_STAT_DRAWDOWN_H
#define WEIR_STAT_DRAWDOWN_H

#include <math.h>

#include "lib/number/wide.h"

enum values_are {
	VALUES_ARE_LEVELS,
	VALUES_ARE_RETURNS,
	VALUES_ARE_CHANGES
};

/* How values become levels, and falls are measured. */
struct basis {
	enum values_are values;
	bool absolute;
	struct number start; /* the level before the first return or change */
};

/*
 * A zeroed one has no rows. Returns are compounded relative to the peak, which
 * stays 1, so that short falls are exact and long rises cannot overflow them.
 */
struct drawdown {
	struct number peak, trough, last; /* the trough since that peak */
	double floor, ceiling; /* just inside those two, while levels fall */
	double worst_closed;
	double unit; /* for returns: the level of the peak */
	uint64_t rows;
	bool falling;
};

enum drawdown_move {
	STEP_PEAK,      /* at or above the peak, as the row before was */
	STEP_DEEPER,    /* the first low of a fall, or a new one */
	STEP_WITHIN,    /* neither lower nor recovered */
	STEP_RECOVERED, /* back at the peak or above it */
	STEP_UNDEFINED  /* a percentage of a peak that is not positive */
};

/* Where a value takes a series that stands at this level. */
struct number next_level(
    const struct basis *, struct number level, struct number value);

/* The double nearest the exact fall. */
double fall_depth(
    const struct basis *, struct number peak, struct number value);

enum drawdown_move drawdown_step_slow(
    struct drawdown *, const struct basis *, struct number);

extern const double rough_tenths[EXACT_DIGITS + 1];

/* Right to 15 digits, or else NaN. It has no branch on the scale. */
INLINE double
rough_level(struct number value)
{
	if (unlikely(value.kind == NUMBER_REAL))
		return value.real;
	return (unsigned)value.scale <= EXACT_DIGITS ?
	    (double)value.digits * rough_tenths[value.scale] :
	    NAN;
}

/* Most rows lie well between the trough and the peak, and change nothing. */
INLINE enum drawdown_move
drawdown_step(
    struct drawdown *d, const struct basis *basis, struct number value)
{
	const double level = rough_level(value);

	if (unlikely(!(level > d->floor && level < d->ceiling)))
		return drawdown_step_slow(d, basis, value);
	d->last = value;
	d->rows++;
	return STEP_WITHIN;
}

double drawdown_worst(const struct drawdown *, const struct basis *);

INLINE double
drawdown_current(const struct drawdown *d, const struct basis *basis)
{
	return d->falling ? fall_depth(basis, d->peak, d->last) : 0;
}

/* The peak, trough or last value, in the terms that the user knows. */
double drawdown_level(
    const struct drawdown *, const struct basis *, struct number);

/* Whether a return, 0.01 or 1%, loses more than everything. */
bool return_is_ruinous(struct number);

/*
 * A run of values, none negative, affects the worst fall of any series just as
 * four of them do: its lowest, its own worst peak and trough, and its highest.
 * A zeroed digest has no values.
 */
struct digest {
	struct number high, dip; /* the lowest since that high */
	struct number low, peak, trough;
	double worst;
	bool several;
};

#define DIGEST_VALUES 4

void digest_add_slow(struct digest *, const struct basis *, struct number);

INLINE void
digest_add(
    struct digest *digest, const struct basis *basis, struct number value)
{
	if (unlikely(!digest->several ||
		number_compare(value, digest->high) > 0 ||
		number_compare(value, digest->dip) < 0))
		digest_add_slow(digest, basis, value);
}

/* Returns how many values stand for the run. */
size_t digest_values(const struct digest *, struct number[DIGEST_VALUES]);

#endif
