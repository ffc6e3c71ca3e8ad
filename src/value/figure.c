#include <float.h>
#include <math.h>

#include "base/error.h"
#include "value/figure.h"
#include "value/format.h"

#define FINEST_BIT 1074 /* the least double is 2 to the minus this */

static void
multiply_ratio(
    struct wide *numerator, struct wide *denominator, struct amount a)
{
	int exponent;

	if (!a.inexact) {
		wide_multiply_small(numerator, magnitude(a.digits));
		if (a.scale < 0)
			wide_times_ten_to(numerator, (size_t)-a.scale);
		else
			wide_times_ten_to(denominator, (size_t)a.scale);
		return;
	}
	wide_multiply_small(numerator,
	    (uint64_t)(frexp(fabs(finite_or_die(a.real)), &exponent) * 0x1p53));
	if (exponent > 53)
		wide_shift_left(numerator, (size_t)(exponent - 53));
	else
		wide_shift_left(denominator, (size_t)(53 - exponent));
}

void
figure_set(struct figure *figure, struct amount a)
{
	figure->negative = figure->root = false;
	wide_set(&figure->numerator, 1);
	wide_set(&figure->denominator, 1);
	figure_multiply(figure, a);
}

void
figure_multiply(struct figure *figure, struct amount a)
{
	figure->negative ^= amount_sign(a) < 0;
	multiply_ratio(&figure->numerator, &figure->denominator, a);
}

void
figure_divide(struct figure *figure, struct amount a)
{
	figure->negative ^= amount_sign(a) < 0;
	multiply_ratio(&figure->denominator, &figure->numerator, a);
}

double
figure_to_double(const struct figure *figure)
{
	const int power = figure->root ? 2 : 1;
	const int excess = (int)wide_bits(&figure->numerator) -
	    (int)wide_bits(&figure->denominator);
	const int shift = MIN(60 - excess / power, FINEST_BIT + 2);
	struct wide numerator, denominator;

	/* About 60 bits, with one more to tell a tie from a near miss. */
	wide_copy(&numerator, &figure->numerator);
	wide_copy(&denominator, &figure->denominator);
	if (shift > 0)
		wide_shift_left(&numerator, (size_t)shift * (size_t)power);
	else
		wide_shift_left(&denominator, (size_t)-shift * (size_t)power);
	bool lost = wide_divide(&numerator, &denominator);

	if (figure->root)
		lost |= wide_root(&numerator);
	uint64_t units = (uint64_t)wide_low(&numerator) | lost;

	/* ldexp would round a subnormal for a second time. */
	if (units < UINT64_C(1) << 54)
		units = (units + 1 + (units >> 2 & 1)) & ~UINT64_C(3);
	const double size = ldexp((double)units, -shift);

	return figure->negative ? -size : size;
}

void
figure_format(struct buffer *out, const struct figure *figure, size_t decimals)
{
	const size_t power = figure->root ? 2 : 1;
	struct wide units;

	/* Count halves of the last place, then round up on an odd count. */
	wide_copy(&units, &figure->numerator);
	wide_times_ten_to(&units, decimals * power);
	wide_shift_left(&units, power);
	wide_divide(&units, &figure->denominator);
	if (figure->root)
		wide_root(&units);
	wide_add_small(&units, 1);
	wide_divide_small(&units, 2);
	format_units(out, &units, figure->negative, decimals);
}
