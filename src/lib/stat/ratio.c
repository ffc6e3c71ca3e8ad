/* Fixed-point ratios of wide decimals, and means of ratios. */

#include "lib/stat/ratio.h"

uint128
ratio_of(struct wide_decimal numerator, struct wide_decimal denominator)
{
	struct rational rational;

	rational_set(&rational, numerator);
	rational_divide(&rational, denominator);
	bigint_shift_left(&rational.numerator, 64);
	bigint_divide(&rational.numerator, &rational.denominator);
	if (bigint_bits(&rational.numerator) < 128)
		return bigint_low(&rational.numerator);
	const double huge = wide_divide(numerator, denominator);

	return RATIO_HUGE | load64(&huge);
}

static void
units_of(const struct ratio_sum *sum, struct bigint *units)
{
	struct rational huge;

	bigint_set(units, sum->high);
	bigint_shift_left(units, 128);
	bigint_add_small(units, sum->low);
	if (sum->huge > 0) {
		rational_set(&huge, wide_real(sum->huge));
		bigint_shift_left(&huge.numerator, 64);
		bigint_divide(&huge.numerator, &huge.denominator);
		bigint_add(units, &huge.numerator);
	}
}

void
ratio_mean(const struct ratio_sum *all, const struct ratio_sum *less,
    uint64_t count, int times, struct rational *rational)
{
	struct bigint units, taken;

	units_of(all, &units);
	bigint_set(&taken, 0);
	if (less != NULL) {
		/* Subtract these twice, because `all` includes them. */
		units_of(less, &taken);
		bigint_shift_left(&taken, 1);
	}
	rational->root = false;
	rational->negative = bigint_compare(&units, &taken) < 0;
	bigint_copy(&rational->numerator, rational->negative ? &taken : &units);
	bigint_subtract(
	    &rational->numerator, rational->negative ? &units : &taken);
	bigint_add_small(&rational->numerator, count);
	bigint_set(&rational->denominator, (uint128)count << 64);
	rational_multiply(rational, wide_exact(times, 0));
}

void
ratio_from_units(struct rational *rational, int times)
{
	bigint_add(&rational->numerator, &rational->denominator);
	bigint_shift_left(&rational->denominator, 64);
	rational_multiply(rational, wide_exact(times, 0));
}
