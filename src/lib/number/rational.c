#include <math.h>
#include <stdlib.h>

#include "lib/number/format.h"
#include "lib/number/rational.h"

/* Most figures are ratios of a word or two, and need no long arithmetic. */
INLINE bool
is_small(const struct wide *a)
{
	return a->len <= 1 || (a->len == 2 && a->limbs[1] <= INT64_MAX);
}

INLINE void
times(struct wide *a, uint128 factor)
{
	uint128 product;

	if (factor == 1)
		return;
	if (a->len == 1 &&
	    !__builtin_mul_overflow(a->limbs[0], factor, &product))
		wide_set(a, product);
	else
		wide_multiply_small(a, factor);
}

INLINE void
times_ten_to(struct wide *a, int exponent)
{
	if (exponent <= AMOUNT_DIGITS)
		times(a, (uint128)ten_to(exponent));
	else
		wide_times_ten_to(a, (size_t)exponent);
}

INLINE void
times_two_to(struct wide *a, int exponent)
{
	if (exponent < 128)
		times(a, (uint128)1 << exponent);
	else
		wide_shift_left(a, (size_t)exponent);
}

static void
multiply_ratio(
    struct wide *numerator, struct wide *denominator, struct amount a)
{
	int exponent;

	if (!a.inexact) {
		times(numerator, magnitude(a.digits));
		times_ten_to(
		    a.scale < 0 ? numerator : denominator, abs(a.scale));
		return;
	}
	times(numerator, significand_of(finite_or_die(a.real), &exponent));
	if (a.real != 0)
		times_two_to(
		    exponent > 0 ? numerator : denominator, abs(exponent));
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

INLINE void
times_wide(struct wide *a, const struct wide *factor)
{
	if (factor->len == 1)
		times(a, factor->limbs[0]);
	else
		wide_multiply(a, factor);
}

void
figure_add(struct figure *figure, const struct figure *term)
{
	struct wide *const sum = &figure->numerator;
	struct wide added;

	wide_copy(&added, &term->numerator);
	times_wide(&added, &figure->denominator);
	times_wide(sum, &term->denominator);
	times_wide(&figure->denominator, &term->denominator);
	if (figure->negative == term->negative)
		wide_add(sum, &added);
	else if (wide_compare(sum, &added) >= 0)
		wide_subtract(sum, &added);
	else {
		wide_subtract(&added, sum);
		wide_copy(sum, &added);
		figure->negative = term->negative;
	}
	figure->negative &= sum->len > 0;
}

bool
figure_over(struct figure *figure, const struct figure *divisor)
{
	figure->negative ^= divisor->negative;
	times_wide(&figure->numerator, &divisor->denominator);
	times_wide(&figure->denominator, &divisor->numerator);
	return divisor->numerator.len > 0;
}

double
figure_to_double(const struct figure *figure)
{
	const struct wide *const numerator = &figure->numerator;
	const struct wide *const denominator = &figure->denominator;
	const double size =
	    !figure->root && is_small(numerator) && is_small(denominator) ?
	    nearest_quotient(
		(int128)wide_low(numerator), (int128)wide_low(denominator)) :
	    nearest_ratio(numerator, denominator, figure->root);

	return figure->negative ? -size : size;
}

/* The two highest limbs, as a multiple of the first one's place. */
static double
top_of(const struct wide *a)
{
	return (a->len > 0 ? (double)a->limbs[a->len - 1] : 0) +
	    (a->len > 1 ? (double)a->limbs[a->len - 2] * 0x1p-64 : 0);
}

/* Doubles can round it, unless it lies within their error of a tie. */
static bool
estimate_units(const struct figure *figure, size_t decimals, uint64_t *units)
{
	const int limbs =
	    (int)figure->numerator.len - (int)figure->denominator.len;

	if (abs(limbs) > 8 || decimals > EXACT_DIGITS)
		return false;
	const double ratio = top_of(&figure->numerator) /
	    top_of(&figure->denominator) * power_of_two(64 * limbs);
	const double size = (figure->root ? sqrt(ratio) : ratio) *
	    (double)powers_of_ten[decimals];

	if (size >= 0x1p46)
		return false;
	const int64_t whole = (int64_t)size;
	const double past_half = size - (double)whole - 0.5;

	*units = (uint64_t)whole + (past_half > 0);
	return fabs(past_half) > size * 0x1p-48;
}

/* How many whole halves of the last place it has, if 128 bits can say. */
static bool
count_halves(const struct figure *figure, size_t decimals, uint128 *halves)
{
	const size_t power = figure->root ? 2 : 1;

	if (!is_small(&figure->numerator) || !is_small(&figure->denominator) ||
	    decimals * power >= AMOUNT_DIGITS ||
	    __builtin_mul_overflow(wide_low(&figure->numerator),
		(uint128)ten_to((int)(decimals * power)) << power, halves))
		return false;
	*halves /= wide_low(&figure->denominator);
	if (!figure->root)
		return true;
	/* Under 2^52, a double's root never rounds up to a whole number. */
	if (*halves >> 52 != 0)
		return false;
	*halves = (uint64_t)sqrt((double)(int64_t)*halves);
	return true;
}

/* Counts halves of the last place, then rounds up on an odd count. */
void
figure_format(struct buffer *out, const struct figure *figure, size_t decimals)
{
	const size_t power = figure->root ? 2 : 1;
	struct wide units;
	uint128 halves;
	uint64_t estimate;

	if (estimate_units(figure, decimals, &estimate)) {
		format_units(out, estimate, figure->negative, decimals);
		return;
	}
	if (count_halves(figure, decimals, &halves)) {
		format_units(
		    out, halves / 2 + halves % 2, figure->negative, decimals);
		return;
	}
	wide_copy(&units, &figure->numerator);
	wide_times_ten_to(&units, decimals * power);
	wide_shift_left(&units, power);
	wide_divide(&units, &figure->denominator);
	if (figure->root)
		wide_root(&units);
	wide_add_small(&units, 1);
	wide_divide_small(&units, 2);
	format_wide_units(out, &units, figure->negative, decimals);
}
