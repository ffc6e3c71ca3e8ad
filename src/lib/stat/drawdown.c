/* The exact paths of drawdown.h. */

#include "lib/stat/drawdown.h"

/* Exceeds the relative error of rough_level. */
#define MARGIN 1e-14

/*
 * Returns that were rounded for printing fall just short of an exact recovery.
 */
#define RECOVERY_TOLERANCE 1e-12

const double rough_tenths[] = { 1, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7,
	1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15, 1e-16, 1e-17,
	1e-18 };

double
fall_depth(const struct basis *basis, struct number peak, struct number value)
{
	const struct wide_decimal top = wide_of(peak);
	const struct wide_decimal fall = wide_subtract(top, wide_of(value));

	if (basis->absolute || wide_sign(fall) == 0)
		return wide_to_double(fall);
	if (fall.inexact)
		return 100 * wide_divide(fall, top);
	return wide_divide(wide_exact(fall.digits, fall.scale - 2), top);
}

/* Returns 1 + simple_return, the factor by which the level grows. */
static struct wide_decimal
growth_of(struct number simple_return)
{
	struct wide_decimal rate = wide_of(simple_return);

	if (simple_return.percent)
		rate = rate.inexact ? wide_real(rate.real / 100) :
				      wide_exact(rate.digits, rate.scale + 2);
	return wide_add(wide_exact(1, 0), rate);
}

bool
return_is_ruinous(struct number simple_return)
{
	return wide_sign(growth_of(simple_return)) < 0;
}

struct number
next_level(const struct basis *basis, struct number level, struct number value)
{
	if (basis->values == VALUES_ARE_LEVELS)
		return value;
	struct wide_decimal next = basis->values == VALUES_ARE_RETURNS ?
	    wide_multiply(wide_of(level), growth_of(value)) :
	    wide_add(wide_of(level), wide_of(value));

	while (!next.inexact && magnitude(next.digits) >= EXACT_LIMIT &&
	    next.digits % 10 == 0)
		next = wide_exact(next.digits / 10, next.scale - 1);
	return number_of_wide(next);
}

static enum drawdown_move
reach_peak(struct drawdown *d, const struct basis *basis)
{
	const bool recovered = d->falling;

	if (recovered)
		d->worst_closed = drawdown_worst(d, basis);
	if (basis->values == VALUES_ARE_RETURNS) {
		d->unit *= number_to_double(d->last);
		d->last = number_whole(1);
	}
	d->peak = d->last;
	d->falling = false;
	d->floor = d->ceiling = 0;
	return recovered ? STEP_RECOVERED : STEP_PEAK;
}

enum drawdown_move
drawdown_step_slow(
    struct drawdown *d, const struct basis *basis, struct number value)
{
	if (unlikely(d->rows++ == 0)) {
		d->peak = d->last =
		    basis->values == VALUES_ARE_LEVELS ? value : basis->start;
		d->unit = 1;
		if (!basis->absolute && number_sign(d->peak) < 0)
			return STEP_UNDEFINED;
	}
	d->last = next_level(basis, d->last, value);
	if (number_compare(d->last, d->peak) >= 0 ||
	    (basis->values == VALUES_ARE_RETURNS &&
		number_to_double(d->last) >= 1 - RECOVERY_TOLERANCE))
		return reach_peak(d, basis);
	if (d->falling && number_compare(d->last, d->trough) >= 0)
		return STEP_WITHIN;
	d->falling = true;
	d->trough = d->last;
	if (basis->values == VALUES_ARE_LEVELS) {
		const double low = rough_level(d->trough),
			     high = rough_level(d->peak);

		d->floor = low + fabs(low) * MARGIN;
		d->ceiling = high - fabs(high) * MARGIN;
	}
	return !basis->absolute && number_sign(d->peak) == 0 ? STEP_UNDEFINED :
							       STEP_DEEPER;
}

double
drawdown_worst(const struct drawdown *d, const struct basis *basis)
{
	const double open =
	    d->falling ? fall_depth(basis, d->peak, d->trough) : 0;

	return MAX(d->worst_closed, open);
}

double
drawdown_level(
    const struct drawdown *d, const struct basis *basis, struct number value)
{
	return number_to_double(value) *
	    (basis->values == VALUES_ARE_RETURNS ? d->unit : 1);
}

void
digest_add_slow(
    struct digest *digest, const struct basis *basis, struct number value)
{
	if (digest->high.kind == NUMBER_MISSING) {
		*digest = (struct digest){ value, value, value, value, value, 0,
			false };
		return;
	}
	digest->several = true;
	if (number_compare(value, digest->high) > 0) {
		digest->high = digest->dip = value;
		return;
	}
	if (number_compare(value, digest->dip) < 0)
		digest->dip = value;
	const double depth = fall_depth(basis, digest->high, value);

	if (number_compare(value, digest->low) < 0)
		digest->low = value;
	if (depth > digest->worst) {
		digest->worst = depth;
		digest->peak = digest->high;
		digest->trough = value;
	}
}

size_t
digest_values(const struct digest *digest, struct number values[DIGEST_VALUES])
{
	values[0] = digest->low;
	values[1] = digest->peak;
	values[2] = digest->trough;
	values[3] = digest->high;
	return digest->several ? DIGEST_VALUES :
				 digest->high.kind != NUMBER_MISSING;
}
