/* Falls from a running peak, for values that arrive in time order. */
#ifndef WEIR_STAT_DRAWDOWN_H
#define WEIR_STAT_DRAWDOWN_H

#include "value/amount.h"

enum basis {
	BASIS_PERCENT,
	BASIS_ABSOLUTE,
	BASIS_RETURNS
};

/*
 * A zeroed one has no rows. Returns are compounded relative to the peak, which
 * stays 1, so that short falls are exact and long rises cannot overflow them.
 */
struct drawdown {
	struct number peak, trough, last; /* the trough since that peak */
	double worst_closed;
	double unit; /* for returns: the level of the peak */
	uint64_t rows;
	bool falling;
};

enum step {
	STEP_PEAK,      /* at or above the peak, as the row before was */
	STEP_DEEPER,    /* the first low of a fall, or a new one */
	STEP_WITHIN,    /* neither lower nor recovered */
	STEP_RECOVERED, /* back at the peak or above it */
	STEP_UNDEFINED  /* a percentage of a peak that is not positive */
};

/* The double nearest the exact fall. */
double fall_depth(enum basis, struct number peak, struct number value);

enum step drawdown_take(struct drawdown *, enum basis, struct number);

/* Most rows lie between the trough and the peak, and change nothing. */
INLINE enum step
drawdown_step(struct drawdown *d, enum basis basis, struct number value)
{
	if (unlikely(!d->falling || basis == BASIS_RETURNS ||
		number_compare(value, d->trough) < 0 ||
		number_compare(value, d->peak) >= 0))
		return drawdown_take(d, basis, value);
	d->last = value;
	d->rows++;
	return STEP_WITHIN;
}

double drawdown_worst(const struct drawdown *, enum basis);

INLINE double
drawdown_current(const struct drawdown *d, enum basis basis)
{
	return d->falling ? fall_depth(basis, d->peak, d->last) : 0;
}

/* The peak, trough or last value, in the terms that the user knows. */
double drawdown_level(const struct drawdown *, enum basis, struct number);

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

void digest_widen(struct digest *, enum basis, struct number);

INLINE void
digest_add(struct digest *digest, enum basis basis, struct number value)
{
	if (unlikely(!digest->several ||
		number_compare(value, digest->high) > 0 ||
		number_compare(value, digest->dip) < 0))
		digest_widen(digest, basis, value);
}

/* Returns how many values stand for the run. */
size_t digest_values(const struct digest *, struct number[DIGEST_VALUES]);

#endif
