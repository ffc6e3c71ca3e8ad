/*
 * Measures how far a series falls from its running peak. The levels 100, 120,
 * 90, 130 have one fall, from a peak of 120 to a trough of 90, with a depth of
 * 25%. Values must arrive in time order, and must not be missing. Every call on
 * one series must pass the same basis. Threads must not share a series.
 */
#ifndef WEIR_STAT_DRAWDOWN_H
#define WEIR_STAT_DRAWDOWN_H

#include <math.h>

#include "lib/number/wide.h"

enum values_are {
	VALUES_ARE_LEVELS,
	VALUES_ARE_RETURNS, /* each multiplies the level by 1 + value */
	VALUES_ARE_CHANGES  /* each is added to the level */
};

/* How values become levels, and how falls are measured. */
struct basis {
	enum values_are values;
	bool absolute;       /* depths are differences, not percentages */
	struct number start; /* the level before the first return or change */
};

/*
 * The state of one series. A zeroed struct has seen no rows. Returns are
 * compounded relative to the peak, which stays at 1, so that short falls are
 * exact and long rises cannot overflow.
 */
struct drawdown {
	struct number peak, trough, last; /* trough: lowest since the peak */
	double floor, ceiling; /* just inside trough and peak, or both 0 */
	double worst_closed;   /* depth of the worst recovered fall */
	double unit;           /* for returns: the level of the peak */
	uint64_t rows;
	bool falling;
	bool carried; /* for the caller: the first value was not a row */
};

enum drawdown_move {
	STEP_PEAK,      /* at or above the peak, with no fall open */
	STEP_DEEPER,    /* a fall starts, or reaches a new low */
	STEP_WITHIN,    /* neither lower nor recovered */
	STEP_RECOVERED, /* back at the peak or above it */
	STEP_UNDEFINED  /* a percentage needs a positive peak */
};

/* Returns the level that follows `level` when `value` arrives. */
struct number next_level(
    const struct basis *basis, struct number level, struct number value);

/* Returns the depth of a fall from `peak` to `value`, as the nearest double. */
double fall_depth(
    const struct basis *basis, struct number peak, struct number value);

enum drawdown_move drawdown_step_slow(
    struct drawdown *d, const struct basis *basis, struct number value);

extern const double rough_tenths[EXACT_DIGITS + 1];

/* Returns `value` to 15 digits, or NaN, without branching on each scale. */
INLINE double
rough_level(struct number value)
{
	if (unlikely(value.kind == NUMBER_REAL))
		return value.real;
	return (unsigned)value.scale <= EXACT_DIGITS ?
	    (double)value.digits * rough_tenths[value.scale] :
	    NAN;
}

/*
 * Adds the next value to the series. Most levels lie well between the trough
 * and the peak, and need no exact comparison.
 */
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

/*
 * Adds values for as long as they lie well within an open fall, and `ids` stays
 * `id`. Returns how many it took. It is faster than drawdown_step on a run of
 * one series, since it writes the state only once.
 */
INLINE size_t
drawdown_skim(struct drawdown *d, const struct number *values,
    const uint32_t *ids, uint32_t id, size_t count)
{
	const double floor = d->floor, ceiling = d->ceiling;
	size_t n = 0;

	for (; n < count && ids[n] == id; n++) {
		const double level = rough_level(values[n]);

		if (!(level > floor && level < ceiling))
			break;
	}
	if (n > 0)
		d->last = values[n - 1];
	d->rows += n;
	return n;
}

/* Returns the depth of the worst fall so far, recovered or not. */
double drawdown_worst(const struct drawdown *d, const struct basis *basis);

INLINE double
drawdown_current(const struct drawdown *d, const struct basis *basis)
{
	return d->falling ? fall_depth(basis, d->peak, d->last) : 0;
}

/* Converts d->peak, d->trough or d->last to a level in the user's units. */
double drawdown_level(
    const struct drawdown *d, const struct basis *basis, struct number value);

/* Tests whether a return, spelled as 0.01 or as 1%, is below -100%. */
bool return_is_ruinous(struct number simple_return);

/*
 * A digest summarises consecutive levels, none of them negative. They affect
 * the worst fall of any series exactly as four of them do, in this order: the
 * lowest, the peak and the trough of their own worst fall, and the highest. A
 * zeroed digest is empty.
 */
struct digest {
	struct number high, dip; /* dip: the lowest since `high` */
	struct number low, peak, trough;
	double worst; /* depth from `peak` to `trough` */
	bool several; /* more than one value was added */
};

#define DIGEST_VALUES 4

void digest_add_slow(
    struct digest *digest, const struct basis *basis, struct number value);

INLINE void
digest_add(
    struct digest *digest, const struct basis *basis, struct number value)
{
	if (unlikely(!digest->several ||
		number_compare(value, digest->high) > 0 ||
		number_compare(value, digest->dip) < 0))
		digest_add_slow(digest, basis, value);
}

/* Stores the values that stand for the digest, and returns 0, 1 or 4. */
size_t digest_values(
    const struct digest *digest, struct number values[DIGEST_VALUES]);

#endif
