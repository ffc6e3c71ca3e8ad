#include "stat/total.h"

#define TERM_DIGITS 60

static void
negate(uint128 *low, uint128 *high)
{
	*high = ~*high + (*low == 0);
	*low = -*low;
}

/* Returns whether the digits are negative. */
static bool
size_of_digits(const struct total *total, struct wide *size)
{
	uint128 low = total->low, high = total->high;
	const bool negative = (int128)high < 0;

	if (negative)
		negate(&low, &high);
	wide_set(size, high);
	wide_shift_left(size, 128);
	wide_add_small(size, low);
	return negative;
}

static void
add_size(struct total *total, const struct wide *size, bool negative)
{
	uint128 halves[2] = { 0 };

	memcpy(halves, size->limbs, size->len * sizeof(*size->limbs));
	if (negative)
		negate(&halves[0], &halves[1]);
	total_add_digits(total, halves[0], halves[1]);
}

static bool
refine(struct wide *size, int digits)
{
	if (size->len > 0 && digits > TERM_DIGITS)
		return false;
	if (size->len > 0)
		wide_times_ten_to(size, (size_t)digits);
	return wide_bits(size) <= TERM_BITS;
}

static bool
add_exactly(struct total *total, struct amount term, struct amount factor)
{
	const int scale = term.scale + factor.scale;
	struct wide size, so_far;

	wide_set(&size, magnitude(term.digits));
	wide_multiply_small(&size, magnitude(factor.digits));
	if (!refine(&size, MAX(total->scale - scale, 0)))
		return false;
	if (scale > total->scale) {
		const bool negative = size_of_digits(total, &so_far);

		if (!refine(&so_far, scale - total->scale))
			return false;
		total->low = total->high = 0;
		total->scale = scale;
		add_size(total, &so_far, negative);
	}
	add_size(total, &size, term.digits < 0);
	return true;
}

void
total_add_unlike(struct total *total, struct amount term, struct number factor)
{
	const struct amount times = amount_of(factor);

	if (times.inexact || !add_exactly(total, term, times))
		total_add_times(
		    total, amount_real(amount_to_double(term)), factor);
}

void
total_figure(const struct total *total, struct figure *figure)
{
	figure_set(figure, amount_exact(1, total->scale));
	figure->negative = size_of_digits(total, &figure->numerator);
	if (!total->inexact)
		return;
	double real = total->real, error = total->error;

	add_compensated(&real, &error, figure_to_double(figure));
	figure_set(figure, amount_real(real + error));
}
