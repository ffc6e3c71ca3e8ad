/*
 * The result of arithmetic on numbers: an exact decimal while 38 significant
 * digits hold it, and a double from then on. A zeroed amount is an exact zero.
 */
#ifndef WEIR_NUMBER_WIDE_H
#define WEIR_NUMBER_WIDE_H

#include <math.h>

#include "lib/number/number.h"

/* No exact product lies further from the point than this. */
#define GREATEST_SCALE 700

struct amount {
	int128 digits; /* exact: the value times 10^scale */
	double real;
	int32_t scale;
	uint32_t inexact; /* as a bool, its padding would stall each copy */
};

INLINE struct amount
amount_real(double value)
{
	return (struct amount){ .real = value, .inexact = true };
}

INLINE struct amount
amount_exact(int128 digits, int scale)
{
	return (struct amount){ .digits = digits, .scale = scale };
}

/* For a whole double that is within 2^64 of zero, and no nearer than 2^53. */
INLINE int128
whole_of_double(double real)
{
	return (int128)(int64_t)(real / 2) * 2;
}

INLINE struct amount
amount_of(struct number number)
{
	if (likely(number.kind != NUMBER_REAL))
		return amount_exact(number.digits, number.scale);
	if (number.scale == 0)
		return amount_real(number.real);
	return amount_exact(
	    whole_of_double(number.real) + number.scale - RESIDUE_BIAS, 0);
}

INLINE int
amount_sign(struct amount a)
{
	return a.inexact ? ORDER(a.real, 0) : ORDER(a.digits, 0);
}

INLINE struct amount
amount_negate(struct amount a)
{
	a.digits = -a.digits;
	a.real = -a.real;
	return a;
}

/* With no branch, since the signs of errors follow no pattern. */
INLINE struct amount
amount_abs(struct amount a)
{
	const int128 sign = a.digits >> 127;

	a.digits = (a.digits ^ sign) - sign;
	a.real = fabs(a.real);
	return a;
}

/* Brings two exact amounts to one scale; false if they do not fit there. */
bool amount_align(struct amount *, struct amount *);

/* As amount_add, but false where that would not be exact. */
bool amount_add_exactly(struct amount *, struct amount);

/* Half away from zero. A double is first taken to its 15 sure digits. */
struct amount amount_round(struct amount, int decimals);

/* The decimal that %.15g would print for a finite double. */
struct amount amount_to_15_digits(double);

/* What the functions below fall back on. */
struct amount amount_add_long(struct amount, struct amount);
struct amount amount_multiply_long(struct amount, struct amount);
int amount_compare_long(struct amount, struct amount);

/* A copy, so that the compiler can keep the original in registers. */
INLINE struct amount
amount_copy(struct amount a)
{
	return (struct amount){ a.digits, a.real, a.scale, a.inexact };
}

INLINE bool
amount_is_short(struct amount a)
{
	return !a.inexact && a.digits == (int64_t)a.digits;
}

/*
 * Writes two exact amounts at their common scale, if a look at their sizes says
 * that both stay within 2^124. A digit takes under 10/3 bits.
 */
INLINE bool
amount_align_quickly(struct amount a, struct amount b, int128 *x, int128 *y)
{
	const int scale = MAX(a.scale, b.scale);
	const int up_a = scale - a.scale, up_b = scale - b.scale;
	const int64_t high_a = (int64_t)(a.digits >> 64);
	const int64_t high_b = (int64_t)(b.digits >> 64);

	*x = *y = 0;
	if (unlikely(a.inexact || b.inexact || up_a + up_b > EXACT_DIGITS))
		return false;
	if (likely(amount_is_short(a) && amount_is_short(b))) {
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

/* This and amount_divide give the double nearest the exact value. */
INLINE double
amount_to_double(struct amount a)
{
	if (a.inexact)
		return a.real;
	return amount_is_short(a) ?
	    nearest_decimal((int64_t)a.digits, a.scale) :
	    nearest_scaled(a.digits, 1, a.scale);
}

INLINE double
amount_divide(struct amount a, struct amount divisor)
{
	int128 x, y;

	if (a.inexact || divisor.inexact)
		return amount_to_double(a) / amount_to_double(divisor);
	if (amount_is_short(a) && amount_is_short(divisor) &&
	    amount_align_quickly(a, divisor, &x, &y))
		return nearest_quotient(x, y);
	return nearest_scaled(
	    a.digits, divisor.digits, a.scale - divisor.scale);
}

INLINE struct amount
amount_add(struct amount a, struct amount b)
{
	int128 x, y;

	if (a.inexact || b.inexact)
		return amount_real(amount_to_double(a) + amount_to_double(b));
	if (amount_align_quickly(a, b, &x, &y))
		return amount_exact(x + y, MAX(a.scale, b.scale));
	return amount_copy(amount_add_long(amount_copy(a), amount_copy(b)));
}

INLINE struct amount
amount_subtract(struct amount a, struct amount b)
{
	return amount_add(a, amount_negate(b));
}

INLINE struct amount
amount_multiply(struct amount a, struct amount b)
{
	const int scale = a.scale + b.scale;

	if (a.inexact || b.inexact)
		return amount_real(amount_to_double(a) * amount_to_double(b));
	if (likely(amount_is_short(a) && amount_is_short(b) &&
		scale >= -GREATEST_SCALE && scale <= GREATEST_SCALE))
		return amount_exact(
		    (int128)(int64_t)a.digits * (int64_t)b.digits, scale);
	return amount_copy(
	    amount_multiply_long(amount_copy(a), amount_copy(b)));
}

INLINE int
amount_compare(struct amount a, struct amount b)
{
	int128 x, y;

	if (amount_align_quickly(a, b, &x, &y))
		return ORDER(x, y);
	return amount_compare_long(amount_copy(a), amount_copy(b));
}

#endif
