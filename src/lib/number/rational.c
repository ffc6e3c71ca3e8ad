/* Arithmetic on rationals, which are never reduced to lowest terms. */

#include <math.h>
#include <stdlib.h>

#include "lib/number/format.h"
#include "lib/number/rational.h"

/* Most operands fit an int128, and need no bigint arithmetic. */
INLINE bool
is_small(const struct bigint *a)
{
	return a->len <= 1 || (a->len == 2 && a->limbs[1] <= INT64_MAX);
}

INLINE void
times(struct bigint *a, uint128 factor)
{
	uint128 product;

	if (factor == 1)
		return;
	if (a->len == 1 &&
	    !__builtin_mul_overflow(a->limbs[0], factor, &product))
		bigint_set(a, product);
	else
		bigint_multiply_small(a, factor);
}

INLINE void
times_ten_to(struct bigint *a, int exponent)
{
	if (exponent <= WIDE_DIGITS)
		times(a, (uint128)ten_to(exponent));
	else
		bigint_times_ten_to(a, (size_t)exponent);
}

INLINE void
times_two_to(struct bigint *a, int exponent)
{
	if (exponent < 128)
		times(a, (uint128)1 << exponent);
	else
		bigint_shift_left(a, (size_t)exponent);
}

/* Multiplies the fraction by the absolute value of `a`, exactly. */
static void
multiply_fraction(
    struct bigint *numerator, struct bigint *denominator, struct wide_decimal a)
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
rational_set(struct rational *rational, struct wide_decimal a)
{
	rational->negative = rational->root = false;
	bigint_set(&rational->numerator, 1);
	bigint_set(&rational->denominator, 1);
	rational_multiply(rational, a);
}

void
rational_multiply(struct rational *rational, struct wide_decimal a)
{
	rational->negative ^= wide_sign(a) < 0;
	multiply_fraction(&rational->numerator, &rational->denominator, a);
}

void
rational_divide(struct rational *rational, struct wide_decimal a)
{
	rational->negative ^= wide_sign(a) < 0;
	multiply_fraction(&rational->denominator, &rational->numerator, a);
}

INLINE void
times_bigint(struct bigint *a, const struct bigint *factor)
{
	if (factor->len == 1)
		times(a, factor->limbs[0]);
	else
		bigint_multiply(a, factor);
}

void
rational_add(struct rational *rational, const struct rational *term)
{
	struct bigint *const sum = &rational->numerator;
	struct bigint added;

	assert(!rational->root && !term->root);
	bigint_copy(&added, &term->numerator);
	times_bigint(&added, &rational->denominator);
	times_bigint(sum, &term->denominator);
	times_bigint(&rational->denominator, &term->denominator);
	if (rational->negative == term->negative)
		bigint_add(sum, &added);
	else if (bigint_compare(sum, &added) >= 0)
		bigint_subtract(sum, &added);
	else {
		bigint_subtract(&added, sum);
		bigint_copy(sum, &added);
		rational->negative = term->negative;
	}
	rational->negative &= sum->len > 0;
}

bool
rational_divide_rational(
    struct rational *rational, const struct rational *divisor)
{
	assert(!rational->root && !divisor->root);
	rational->negative ^= divisor->negative;
	times_bigint(&rational->numerator, &divisor->denominator);
	times_bigint(&rational->denominator, &divisor->numerator);
	return divisor->numerator.len > 0;
}

double
rational_to_double(const struct rational *rational)
{
	const struct bigint *const numerator = &rational->numerator;
	const struct bigint *const denominator = &rational->denominator;
	const double size =
	    !rational->root && is_small(numerator) && is_small(denominator) ?
	    nearest_quotient((int128)bigint_low(numerator),
		(int128)bigint_low(denominator)) :
	    nearest_fraction(numerator, denominator, rational->root);

	return rational->negative ? -size : size;
}

/* Returns the two highest limbs, in units of the highest limb's weight. */
static double
top_of(const struct bigint *a)
{
	return (a->len > 0 ? (double)a->limbs[a->len - 1] : 0) +
	    (a->len > 1 ? (double)a->limbs[a->len - 2] * 0x1p-64 : 0);
}

/*
 * Uses doubles to round the absolute value to units of the last decimal place.
 * Returns false if the value is out of range, or too near a tie to be sure.
 */
static bool
estimate_units(
    const struct rational *rational, size_t decimals, uint64_t *units)
{
	const int limbs =
	    (int)rational->numerator.len - (int)rational->denominator.len;

	if (abs(limbs) > 8 || decimals > EXACT_DIGITS)
		return false;
	const double ratio = top_of(&rational->numerator) /
	    top_of(&rational->denominator) * power_of_two(64 * limbs);
	const double size = (rational->root ? sqrt(ratio) : ratio) *
	    (double)powers_of_ten[decimals];

	if (size >= 0x1p46)
		return false;
	const int64_t whole = (int64_t)size;
	const double past_half = size - (double)whole - 0.5;

	*units = (uint64_t)whole + (past_half > 0);
	return fabs(past_half) > size * 0x1p-48;
}

/* Counts whole half-units of the last place. Fails if 128 bits are too few. */
static bool
count_halves(const struct rational *rational, size_t decimals, uint128 *halves)
{
	const size_t power = rational->root ? 2 : 1;

	if (!is_small(&rational->numerator) ||
	    !is_small(&rational->denominator) ||
	    decimals * power >= WIDE_DIGITS ||
	    __builtin_mul_overflow(bigint_low(&rational->numerator),
		(uint128)ten_to((int)(decimals * power)) << power, halves))
		return false;
	*halves /= bigint_low(&rational->denominator);
	if (!rational->root)
		return true;
	/* Below 2^52, sqrt never rounds up to an integer. */
	if (*halves >> 52 != 0)
		return false;
	*halves = (uint64_t)sqrt((double)(int64_t)*halves);
	return true;
}

/*
 * Tries doubles, then 128 bits, then bigints. The last two count half-units of
 * the last decimal place, and round up if the count is odd.
 */
void
rational_format(
    struct buffer *out, const struct rational *rational, size_t decimals)
{
	const size_t power = rational->root ? 2 : 1;
	struct bigint units;
	uint128 halves;
	uint64_t estimate;

	if (estimate_units(rational, decimals, &estimate)) {
		format_units(out, estimate, rational->negative, decimals);
		return;
	}
	if (count_halves(rational, decimals, &halves)) {
		format_units(
		    out, halves / 2 + halves % 2, rational->negative, decimals);
		return;
	}
	bigint_copy(&units, &rational->numerator);
	bigint_times_ten_to(&units, decimals * power);
	bigint_shift_left(&units, power);
	bigint_divide(&units, &rational->denominator);
	if (rational->root)
		bigint_root(&units);
	bigint_add_small(&units, 1);
	bigint_divide_small(&units, 2);
	format_bigint_units(out, &units, rational->negative, decimals);
}
