/*
 * Correctly rounded conversions between exact values and doubles. Each nearest_
 * function rounds a tie to even. No divisor may be zero.
 */
#ifndef WEIR_NUMBER_NEAREST_H
#define WEIR_NUMBER_NEAREST_H

#include "lib/number/bigint.h"
#include "lib/number/digits.h"

/*
 * Integers below this limit are divided as doubles. Doubles are exact up to
 * 2^53, but floats saved in full have 16 or 17 digits and fall on both sides of
 * 2^53, so a branch there would mispredict.
 */
#define SHORT_LIMIT (UINT64_C(1) << 44)

/* tenths[i] holds the leading 64 bits of 10^-i. */
extern const uint64_t tenths[MAX_FIVES + 1];

/* Returns numerator / denominator, or its square root if `root` is set. */
double nearest_fraction(const struct bigint *numerator,
    const struct bigint *denominator, bool root);

/* Returns dividend / divisor / 10^scale. */
double nearest_scaled(int128 dividend, int128 divisor, int scale);

/* A much faster ldexp(1, exponent). The result must be a normal double. */
INLINE double
power_of_two(int exponent)
{
	const uint64_t bits = (uint64_t)(1023 + exponent) << 52;
	double power;

	memcpy(&power, &bits, sizeof(power));
	return power;
}

/* Returns m such that fabs(value) is m * 2^*exponent, for a finite value. */
INLINE uint64_t
significand_of(double value, int *exponent)
{
	const uint64_t bits = load64(&value), unit = UINT64_C(1) << 52;
	const int biased = (int)(bits >> 52 & 0x7ff);

	*exponent = MAX(biased, 1) - 1075;
	return (bits & (unit - 1)) | (biased != 0 ? unit : 0);
}

/* Shifts right by 1 to 127 bits, rounding to nearest and ties to even. */
INLINE uint128
shift_to_even(uint128 value, int shift)
{
	const uint128 halves = value >> (shift - 1);
	const bool lost = halves << (shift - 1) != value;

	return (halves + (((uint64_t)halves >> 1 & 1) | lost)) >> 1;
}

/*
 * Rounds `size`, from 1e-12 to below 1e15, to a 15-digit integer over
 * 10^*scale. Returns that integer, which is 10^15 if the rounding carries. The
 * product with 5^scale is exact in 128 bits, and the factor 2^scale is a shift.
 */
INLINE uint64_t
nearest_15_digits(double size, int *scale)
{
	static const double tens[] = { 1e-12, 1e-11, 1e-10, 1e-9, 1e-8, 1e-7,
		1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1e0, 1e1, 1e2, 1e3, 1e4,
		1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15 };
	const uint64_t bits = load64(&size);
	const int twos = (int)(bits >> 52) - 1023;

	/* The decimal exponent is either `min` or `min` + 1. */
	const int min = twos * 1233 >> 12;

	*scale = 14 - min - (size >= tens[min + 13]);

	/* 1189/512 is about log2(5). */
	const int zeros = 63 - (*scale * 1189 >> 9);
	const uint128 product = (uint128)(bits << 11 | UINT64_C(1) << 63) *
	    (five_to(*scale) << zeros);
	const uint64_t high = (uint64_t)(product >> 64) >> 1 |
	    (((uint64_t)(product >> 64) & 1) | ((uint64_t)product != 0));
	const int shift = zeros - twos - *scale - 2;

	return (high + (UINT64_C(1) << (shift - 1)) - 1 +
		   (high >> shift & 1)) >>
	    shift;
}

/*
 * Returns size * 2^exponent with the given sign. It avoids a branch, because
 * the signs in a column of returns are unpredictable.
 */
INLINE double
signed_double(uint64_t size, bool negative, int exponent)
{
	return (double)(int64_t)((size ^ -(uint64_t)negative) + negative) *
	    power_of_two(exponent);
}

INLINE double
nearest_quotient(int128 dividend, int128 divisor)
{
	if (unlikely(
		dividend != (int64_t)dividend || divisor != (int64_t)divisor))
		return nearest_scaled(dividend, divisor, 0);
	const int64_t x = (int64_t)dividend, y = (int64_t)divisor;
	const uint64_t a = word_magnitude(x), b = word_magnitude(y);

	/* Adding zero turns -0 into +0. */
	if ((a | b) < SHORT_LIMIT)
		return (double)x / (double)y + 0;

	/* Take about 62 bits of quotient. A remainder sets the lowest bit. */
	const int a_zeros = __builtin_clzll(a | 1),
		  b_zeros = __builtin_clzll(b);
	const uint128 numerator = (uint128)(a << a_zeros) << 62;
	const uint64_t quotient = divide_to_word(numerator, b << b_zeros);
	const bool lost = quotient * (b << b_zeros) != (uint64_t)numerator;

	return signed_double(
	    quotient | lost, (x ^ y) < 0, b_zeros - a_zeros - 62);
}

/*
 * Returns digits / 10^scale. Multiplying by a reciprocal, instead of dividing,
 * gives a lower and an upper bound, which nearly always round to one double.
 */
INLINE double
nearest_decimal(int64_t digits, int scale)
{
	if (scale == 0)
		return (double)digits;
	if (unlikely((unsigned)scale > MAX_FIVES))
		return nearest_scaled(digits, 1, scale);
	const uint64_t size = word_magnitude(digits);
	const int zeros = __builtin_clzll(size | 1);
	const int64_t low =
	    (int64_t)((uint128)(size << zeros) * tenths[scale] >> 66);

	if (unlikely((double)low != (double)(low + (size != 0 ? 2 : 0))))
		return nearest_scaled(digits, 1, scale);
	/* 1701/512 is about log2(10). */
	return signed_double(
	    (uint64_t)low, digits < 0, 2 - (scale * 1701 >> 9) - zeros);
}

#endif
