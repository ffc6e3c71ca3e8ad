#include <float.h>
#include <math.h>

#include "base/error.h"
#include "value/figure.h"
#include "value/format.h"

#define FINEST_BIT 1074 /* the least double is 2 to the minus this */

static void
multiply_ratio(struct wide *above, struct wide *below, struct amount a)
{
	int exponent;

	if (!a.inexact) {
		wide_multiply_small(above, magnitude(a.digits));
		if (a.scale < 0)
			wide_times_ten_to(above, (size_t)-a.scale);
		else
			wide_times_ten_to(below, (size_t)a.scale);
		return;
	}
	wide_multiply_small(above,
	    (uint64_t)(frexp(fabs(finite_or_die(a.real)), &exponent) * 0x1p53));
	if (exponent > 53)
		wide_shift_left(above, (size_t)(exponent - 53));
	else
		wide_shift_left(below, (size_t)(53 - exponent));
}

void
figure_set(struct figure *figure, struct amount a)
{
	figure->negative = figure->root = false;
	wide_set(&figure->above, 1);
	wide_set(&figure->below, 1);
	figure_multiply(figure, a);
}

void
figure_multiply(struct figure *figure, struct amount a)
{
	figure->negative ^= amount_sign(a) < 0;
	multiply_ratio(&figure->above, &figure->below, a);
}

void
figure_divide(struct figure *figure, struct amount a)
{
	figure->negative ^= amount_sign(a) < 0;
	multiply_ratio(&figure->below, &figure->above, a);
}

double
figure_to_double(const struct figure *figure)
{
	const int power = figure->root ? 2 : 1;
	const int excess =
	    (int)wide_bits(&figure->above) - (int)wide_bits(&figure->below);
	const int shift = MIN(60 - excess / power, FINEST_BIT + 2);
	struct wide above, below;

	/* About 60 bits, with one more to tell a tie from a near miss. */
	wide_copy(&above, &figure->above);
	wide_copy(&below, &figure->below);
	if (shift > 0)
		wide_shift_left(&above, (size_t)shift * (size_t)power);
	else
		wide_shift_left(&below, (size_t)-shift * (size_t)power);
	bool lost = wide_divide(&above, &below);

	if (figure->root)
		lost |= wide_root(&above);
	uint64_t units = (uint64_t)wide_low(&above) | lost;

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
	wide_copy(&units, &figure->above);
	wide_times_ten_to(&units, decimals * power);
	wide_shift_left(&units, power);
	wide_divide(&units, &figure->below);
	if (figure->root)
		wide_root(&units);
	wide_add_small(&units, 1);
	wide_divide_small(&units, 2);
	format_units(out, &units, figure->negative, decimals);
}
