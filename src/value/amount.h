/*
 * The result of arithmetic on numbers: an exact decimal while 38 digits hold
 * it, and a double from then on. A zeroed amount is an exact zero.
 */
#ifndef WEIR_VALUE_AMOUNT_H
#define WEIR_VALUE_AMOUNT_H

#include "value/number.h"

struct amount {
	int128 digits; /* exact: the value times 10^scale */
	double real;
	int32_t scale;
	bool inexact;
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

INLINE struct amount
amount_of(struct number number)
{
	return unlikely(number.kind == NUMBER_REAL) ?
	    amount_real(number.real) :
	    amount_exact(number.digits, number.scale);
}

/* In place: a copy made field by field would stall the load that follows. */
INLINE void
amount_set(struct amount *a, struct number number)
{
	a->inexact = number.kind == NUMBER_REAL;
	a->digits = number.digits;
	a->real = number.real;
	a->scale = number.scale;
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

INLINE struct amount
amount_abs(struct amount a)
{
	return amount_sign(a) < 0 ? amount_negate(a) : a;
}

INLINE uint128
magnitude(int128 value)
{
	return (uint128)(value < 0 ? -value : value);
}

/* As ldexp(1, exponent), for a normal double, and much faster. */
INLINE double
power_of_two(int exponent)
{
	const uint64_t bits = (uint64_t)(1023 + exponent) << 52;
	double power;

	memcpy(&power, &bits, sizeof(power));
	return power;
}

/* Brings two exact amounts to one scale; false if they do not fit there. */
bool amount_align(struct amount *, struct amount *);

/* As amount_add, but false where that would not be exact. */
bool amount_add_exactly(struct amount *, struct amount);

struct amount amount_add(struct amount, struct amount);
struct amount amount_subtract(struct amount, struct amount);
struct amount amount_multiply(struct amount, struct amount);
/* As amount_multiply, in place, and quick for the usual two small decimals. */
INLINE void
amount_scale(struct amount *a, const struct amount *by)
{
	const int64_t x = (int64_t)a->digits, y = (int64_t)by->digits;

	if (a->inexact || by->inexact || x != a->digits || y != by->digits ||
	    (unsigned)(a->scale | by->scale) >= 32) {
		*a = amount_multiply(*a, *by);
		return;
	}
	a->digits = (int128)x * y;
	a->scale += by->scale;
}

int amount_compare(struct amount, struct amount);

/* Half away from zero. A double is first taken to its 15 sure digits. */
struct amount amount_round(struct amount, int decimals);

/* The decimal that %.15g would print for a finite double. */
struct amount amount_to_15_digits(double);

/* Both give the double nearest the exact value. */
double amount_to_double(struct amount);
double amount_divide(struct amount, struct amount divisor);

#endif
