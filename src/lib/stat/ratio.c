#include "lib/stat/ratio.h"

uint128
ratio_of(struct amount numerator, struct amount denominator)
{
	struct figure figure;

	figure_set(&figure, numerator);
	figure_divide(&figure, denominator);
	wide_shift_left(&figure.numerator, 64);
	wide_divide(&figure.numerator, &figure.denominator);
	if (wide_bits(&figure.numerator) < 128)
		return wide_low(&figure.numerator);
	const double huge = amount_divide(numerator, denominator);

	return RATIO_HUGE | load64(&huge);
}

static void
units_of(const struct ratio_sum *sum, struct wide *units)
{
	struct figure huge;

	wide_set(units, sum->high);
	wide_shift_left(units, 128);
	wide_add_small(units, sum->low);
	if (sum->huge > 0) {
		figure_set(&huge, amount_real(sum->huge));
		wide_shift_left(&huge.numerator, 64);
		wide_divide(&huge.numerator, &huge.denominator);
		wide_add(units, &huge.numerator);
	}
}

void
ratio_mean(const struct ratio_sum *all, const struct ratio_sum *less,
    uint64_t count, int times, struct figure *figure)
{
	struct wide units, taken;

	units_of(all, &units);
	wide_set(&taken, 0);
	if (less != NULL) {
		/* Twice, since they are among `all` as well. */
		units_of(less, &taken);
		wide_shift_left(&taken, 1);
	}
	figure->root = false;
	figure->negative = wide_compare(&units, &taken) < 0;
	wide_copy(&figure->numerator, figure->negative ? &taken : &units);
	wide_subtract(&figure->numerator, figure->negative ? &units : &taken);
	wide_add_small(&figure->numerator, count);
	wide_set(&figure->denominator, (uint128)count << 64);
	figure_multiply(figure, amount_exact(times, 0));
}

void
ratio_from_units(struct figure *figure, int times)
{
	wide_add(&figure->numerator, &figure->denominator);
	wide_shift_left(&figure->denominator, 64);
	figure_multiply(figure, amount_exact(times, 0));
}
