/*
 * The result of arithmetic on numbers: an exact decimal while 38 significant
 * digits hold it, and a double from then on. A zeroed amount is an exact zero.
 */
#ifndef WEIR_NUMBER_WIDE_H
#define WEIR_NUMBER_WIDE_H

#include <math.h>

#include "lib/number/number.h"

/* No exact product lies further from the point than this. */
#define MAX_SCALE 700

struct wide_decimal {
	int128 digits; /* exact: the value times 10^scale */
	double real;
	int32_t scale;
	uint32_t inexact; /* as a bool, its padding would stall each copy */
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

/* For a whole double that is within 2^64 of zero, and no nearer than 2^53. */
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

/* With no branch, since the signs of errors follow no pattern. */
INLINE struct wide_decimal
wide_abs(struct wide_decimal a)
{
	const int128 sign = a.digits >> 127;

	a.digits = (a.digits ^ sign) - sign;
	a.real = fabs(a.real);
	return a;
}

/* Brings two exact amounts to one scale; false if they do not fit there. */
bool wide_align(struct wide_decimal *, struct wide_decimal *);

/* As wide_add, but false where that would not be exact. */
bool wide_add_exactly(struct wide_decimal *, struct wide_decimal);

/* Half away from zero. A double is first taken to its 15 sure digits. */
struct wide_decimal wide_round(struct wide_decimal, int decimals);

/* The decimal that %.15g would print for a finite double. */
struct wide_decimal wide_to_15_digits(double);

/* What the functions below fall back on. */
struct wide_decimal wide_add_slow(struct wide_decimal, struct wide_decimal);
struct wide_decimal wide_multiply_slow(
    struct wide_decimal, struct wide_decimal);
int wide_compare_slow(struct wide_decimal, struct wide_decimal);

/* A copy, so that the compiler can keep the original in registers. */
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
 * Writes two exact amounts at their common scale, if a look at their sizes says
 * that both stay within 2^124. A digit takes under 10/3 bits.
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

/* This and wide_divide give the double nearest the exact value. */
INLINE double
wide_to_double(struct wide_decimal a)
{
	if (a.inexact)
		return a.real;
	return wide_is_short(a) ? nearest_decimal((int64_t)a.digits, a.scale) :
				  nearest_scaled(a.digits, 1, a.scale);
}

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

#endif
