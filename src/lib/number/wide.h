/*
 * Wide decimals, the results of arithmetic on numbers. A result is exact while
 * it fits 38 significant digits. Otherwise it is a double, and sums and
 * products that use it are doubles too. A zeroed wide decimal is an exact zero.
 */
#ifndef WEIR_NUMBER_WIDE_H
#define WEIR_NUMBER_WIDE_H

#include <math.h>

#include "lib/number/number.h"

/* A product whose scale is further from zero than this becomes a double. */
#define MAX_SCALE 700

struct wide_decimal {
	int128 digits; /* if exact, the value times 10^scale */
	double real;
	int32_t scale;
	uint32_t inexact; /* not a bool, whose padding would stall copies */
};

INLINE struct wide_decimal
wide_real(double value)
{
	return (struct wide_decimal){ .real = value, .inexact = true };
}

INLINE struct wide_decimal
wide_exact(int128 digits, int scale)
{
	return (struct wide_decimal){ .digits = digits, .scale = scale };
}

/* Converts a double whose absolute value is from 2^53 to below 2^64. */
INLINE int128
whole_of_double(double real)
{
	return (int128)(int64_t)(real / 2) * 2;
}

INLINE struct wide_decimal
wide_of(struct number number)
{
	if (likely(number.kind != NUMBER_REAL))
		return wide_exact(number.digits, number.scale);
	if (number.scale == 0)
		return wide_real(number.real);
	return wide_exact(
	    whole_of_double(number.real) + number.scale - RESIDUE_BIAS, 0);
}

INLINE int
wide_sign(struct wide_decimal a)
{
	return a.inexact ? ORDER(a.real, 0) : ORDER(a.digits, 0);
}

INLINE struct wide_decimal
wide_negate(struct wide_decimal a)
{
	a.digits = -a.digits;
	a.real = -a.real;
	return a;
}

/* Avoids a branch, because the signs of forecast errors are unpredictable. */
INLINE struct wide_decimal
wide_abs(struct wide_decimal a)
{
	const int128 sign = a.digits >> 127;

	a.digits = (a.digits ^ sign) - sign;
	a.real = fabs(a.real);
	return a;
}

/* Gives *a and *b one scale. Fails if either is inexact or would not fit. */
bool wide_align(struct wide_decimal *a, struct wide_decimal *b);

/* Adds `b` to *a, or returns false if the sum would be inexact. */
bool wide_add_exactly(struct wide_decimal *a, struct wide_decimal b);

/* Rounds half away from zero. A double is first rounded to 15 digits. */
struct wide_decimal wide_round(struct wide_decimal a, int decimals);

/* Returns the decimal that %.15g would print for a finite double. */
struct wide_decimal wide_to_15_digits(double value);

/* The slow paths of the inline functions below. */
struct wide_decimal wide_add_slow(struct wide_decimal a, struct wide_decimal b);
struct wide_decimal wide_multiply_slow(
    struct wide_decimal a, struct wide_decimal b);
int wide_compare_slow(struct wide_decimal a, struct wide_decimal b);

/* Passing a copy to a slow path lets the original stay in registers. */
INLINE struct wide_decimal
wide_copy(struct wide_decimal a)
{
	return (struct wide_decimal){ a.digits, a.real, a.scale, a.inexact };
}

INLINE bool
wide_is_short(struct wide_decimal a)
{
	return !a.inexact && a.digits == (int64_t)a.digits;
}

/*
 * Stores the digits of `a` and `b`, at the larger of their scales, in *x and
 * *y. Returns false unless both are exact and a quick estimate, at 10/3 bits
 * for each digit, shows that both stay within 2^124.
 */
INLINE bool
wide_align_quickly(
    struct wide_decimal a, struct wide_decimal b, int128 *x, int128 *y)
{
	const int scale = MAX(a.scale, b.scale);
	const int up_a = scale - a.scale, up_b = scale - b.scale;
	const int64_t high_a = (int64_t)(a.digits >> 64);
	const int64_t high_b = (int64_t)(b.digits >> 64);

	*x = *y = 0;
	if (unlikely(a.inexact || b.inexact || up_a + up_b > EXACT_DIGITS))
		return false;
	if (likely(wide_is_short(a) && wide_is_short(b))) {
		*x = (int128)(int64_t)a.digits * powers_of_ten[up_a];
		*y = (int128)(int64_t)b.digits * powers_of_ten[up_b];
		return true;
	}
	if (((high_a ^ high_a >> 63) | (high_b ^ high_b >> 63)) >>
		(60 - (10 * (up_a + up_b) + 2) / 3) !=
	    0)
		return false;
	*x = a.digits * (uint64_t)powers_of_ten[up_a];
	*y = b.digits * (uint64_t)powers_of_ten[up_b];
	return true;
}

/* Returns the double nearest to the value. */
INLINE double
wide_to_double(struct wide_decimal a)
{
	if (a.inexact)
		return a.real;
	return wide_is_short(a) ? nearest_decimal((int64_t)a.digits, a.scale) :
				  nearest_scaled(a.digits, 1, a.scale);
}

/* Returns the double nearest to the quotient. `divisor` must not be zero. */
INLINE double
wide_divide(struct wide_decimal a, struct wide_decimal divisor)
{
	int128 x, y;

	if (a.inexact || divisor.inexact)
		return wide_to_double(a) / wide_to_double(divisor);
	if (wide_is_short(a) && wide_is_short(divisor) &&
	    wide_align_quickly(a, divisor, &x, &y))
		return nearest_quotient(x, y);
	return nearest_scaled(
	    a.digits, divisor.digits, a.scale - divisor.scale);
}

INLINE struct wide_decimal
wide_add(struct wide_decimal a, struct wide_decimal b)
{
	int128 x, y;

	if (a.inexact || b.inexact)
		return wide_real(wide_to_double(a) + wide_to_double(b));
	if (wide_align_quickly(a, b, &x, &y))
		return wide_exact(x + y, MAX(a.scale, b.scale));
	return wide_copy(wide_add_slow(wide_copy(a), wide_copy(b)));
}

INLINE struct wide_decimal
wide_subtract(struct wide_decimal a, struct wide_decimal b)
{
	return wide_add(a, wide_negate(b));
}

INLINE struct wide_decimal
wide_multiply(struct wide_decimal a, struct wide_decimal b)
{
	const int scale = a.scale + b.scale;

	if (a.inexact || b.inexact)
		return wide_real(wide_to_double(a) * wide_to_double(b));
	if (likely(wide_is_short(a) && wide_is_short(b) &&
		scale >= -MAX_SCALE && scale <= MAX_SCALE))
		return wide_exact(
		    (int128)(int64_t)a.digits * (int64_t)b.digits, scale);
	return wide_copy(wide_multiply_slow(wide_copy(a), wide_copy(b)));
}

INLINE int
wide_compare(struct wide_decimal a, struct wide_decimal b)
{
	int128 x, y;

	if (wide_align_quickly(a, b, &x, &y))
		return ORDER(x, y);
	return wide_compare_slow(wide_copy(a), wide_copy(b));
}

/* A value of more than 18 digits becomes a double, as it would in a cell. */
INLINE struct number
number_of_wide(struct wide_decimal a)
{
	if (a.inexact || magnitude(a.digits) >= EXACT_LIMIT)
		return (struct number){ .real = wide_to_double(a),
			.kind = NUMBER_REAL };
	return (struct number){ .digits = (int64_t)a.digits,
		.scale = a.digits == 0 ? 0 : a.scale,
		.kind = NUMBER_EXACT };
}

#endif
