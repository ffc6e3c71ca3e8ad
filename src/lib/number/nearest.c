/* The slow paths of nearest.h: a 64-bit estimate, then bigint division. */

#include <math.h>

#include "lib/number/nearest.h"

#define FINEST_BIT 1074 /* the smallest double is 2^-1074 */

/* 10^-n has the same leading bits as 5^-n. */
#define ONE(five) \
	(uint64_t)((((uint128)1 << (127 - __builtin_clzll(five))) - 1) / (five))
#define THREE(five) ONE(five), ONE((five)*5), ONE((five)*25)
#define NINE(five) THREE(five), THREE((five)*125), THREE((five)*15625)
#define FIVE_TO_9 UINT64_C(1953125)

const uint64_t tenths[] = { ONE(UINT64_C(1)), NINE(UINT64_C(5)),
	NINE(5 * FIVE_TO_9), NINE(5 * FIVE_TO_9 * FIVE_TO_9) };

double
nearest_fraction(
    const struct bigint *numerator, const struct bigint *denominator, bool root)
{
	const int power = root ? 2 : 1;
	const int excess =
	    (int)bigint_bits(numerator) - (int)bigint_bits(denominator);
	const int shift = MIN(60 - excess / power, FINEST_BIT + 2);
	struct bigint quotient, divisor;

	/* Take about 60 bits. The lowest tells a tie from a near tie. */
	bigint_copy(&quotient, numerator);
	bigint_copy(&divisor, denominator);
	if (shift > 0)
		bigint_shift_left(&quotient, (size_t)shift * (size_t)power);
	else
		bigint_shift_left(&divisor, (size_t)-shift * (size_t)power);
	bool lost = bigint_divide(&quotient, &divisor);

	if (root)
		lost |= bigint_root(&quotient);
	uint64_t units = (uint64_t)bigint_low(&quotient) | lost;

	/* Round a subnormal here, or it would be rounded twice. */
	if (units < UINT64_C(1) << 54)
		units = (units + 1 + (units >> 2 & 1)) & ~UINT64_C(3);
	return ldexp((double)units, -shift);
}

static NOINLINE double
divide_exactly(uint128 dividend, uint128 divisor, int scale)
{
	struct bigint numerator, denominator;

	bigint_set(&numerator, dividend);
	bigint_set(&denominator, divisor);
	if (scale < 0)
		bigint_times_ten_to(&numerator, (size_t)-scale);
	else
		bigint_times_ten_to(&denominator, (size_t)scale);
	return nearest_fraction(&numerator, &denominator, false);
}

/* A non-zero value, truncated to its leading 64 bits: bits * 2^exponent. */
struct rough {
	uint64_t bits;
	int exponent;
};

INLINE struct rough
rough_of(uint128 value)
{
	const uint64_t high = (uint64_t)(value >> 64);
	const int zeros = high != 0 ? __builtin_clzll(high) :
				      64 + __builtin_clzll((uint64_t)value);

	return (struct rough){ (uint64_t)(value << zeros >> 64), 64 - zeros };
}

/* Multiplies `value` by 10^exponent. */
INLINE struct rough
rough_scaled(struct rough value, int exponent)
{
	const struct rough power = rough_of((uint128)ten_to(exponent));
	struct rough product = rough_of((uint128)value.bits * power.bits);

	product.exponent += value.exponent + power.exponent;
	return product;
}

/*
 * Each truncation loses under 2^-63 of a value, which moves a 63-bit quotient
 * by less than 1, and neither operand is truncated more than three times. If
 * every quotient within that error rounds to one double, no exact division is
 * needed.
 */
double
nearest_scaled(int128 dividend, int128 divisor, int scale)
{
	const bool negative = (dividend < 0) != (divisor < 0);

	if (dividend == 0)
		return 0;
	if (scale >= -WIDE_DIGITS && scale <= WIDE_DIGITS) {
		struct rough a = rough_of(magnitude(dividend));
		struct rough b = rough_of(magnitude(divisor));

		if (scale < 0)
			a = rough_scaled(a, -scale);
		else if (scale > 0)
			b = rough_scaled(b, scale);
		const uint64_t quotient =
		    (uint64_t)(((uint128)a.bits << 62) / b.bits);

		if (likely(quotient <= INT64_MAX - 5 &&
			(double)(int64_t)(quotient - 4) ==
			    (double)(int64_t)(quotient + 5)))
			return signed_double(
			    quotient, negative, a.exponent - b.exponent - 62);
	}
	const double size =
	    divide_exactly(magnitude(dividend), magnitude(divisor), scale);

	return negative ? -size : size;
}
