#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "lib/number/wide.h"

#define AMOUNT_LIMIT ((int128)EXACT_LIMIT * EXACT_LIMIT * 100)

static bool
fits(int128 digits)
{
	return digits < AMOUNT_LIMIT && digits > -AMOUNT_LIMIT;
}

/* By magnitudes: the signed builtin needs a runtime that clang may lack. */
static bool
multiply(int128 a, int128 b, int128 *product)
{
	uint128 size;

	if ((a != (int64_t)a || b != (int64_t)b) &&
	    (__builtin_mul_overflow(magnitude(a), magnitude(b), &size) ||
		size >= (uint128)AMOUNT_LIMIT))
		return false;
	*product = a * b;
	return true;
}

bool
amount_align(struct amount *a, struct amount *b)
{
	struct amount *const coarse = a->scale < b->scale ? a : b;
	struct amount *const fine = coarse == a ? b : a;
	const int gap = fine->scale - coarse->scale;

	if (a->inexact || b->inexact)
		return false;
	if (gap == 0)
		return true;
	if (gap <= AMOUNT_DIGITS &&
	    multiply(coarse->digits, ten_to(gap), &coarse->digits)) {
		coarse->scale = fine->scale;
		return true;
	}
	if (coarse->digits == 0)
		coarse->scale = fine->scale;
	else if (fine->digits == 0)
		fine->scale = coarse->scale;
	return a->scale == b->scale;
}

static struct amount
without_last_zeros(struct amount a)
{
	while (a.digits != 0 && a.digits % 2 == 0 && a.digits % 5 == 0)
		a = amount_exact(a.digits / 10, a.scale - 1);
	return a;
}

static bool
add_as_they_are(struct amount *a, struct amount b)
{
	int128 sum;

	if (!amount_align(a, &b) ||
	    __builtin_add_overflow(a->digits, b.digits, &sum) || !fits(sum))
		return false;
	a->digits = sum;
	return true;
}

/* Removes the last digit, if that is at the scale, and returns it. */
static int
take_units(struct amount *a, int scale)
{
	if (a->scale < scale)
		return 0;
	const int units = (int)(a->digits % 10);

	*a = amount_exact(a->digits / 10, scale - 1);
	return units;
}

/* With the last place apart, for a 39th digit that cancels or leaves a zero. */
static bool
add_by_tens(struct amount a, struct amount b, struct amount *sum)
{
	const int scale = MAX(a.scale, b.scale);
	const int units = take_units(&a, scale) + take_units(&b, scale);

	if (!add_as_they_are(&a, b) || a.scale != scale - 1)
		return false;
	if (units % 10 == 0)
		*sum = amount_exact(a.digits + units / 10, a.scale);
	else if (magnitude(a.digits) <= AMOUNT_LIMIT / 10 &&
	    fits(a.digits * 10 + units))
		*sum = amount_exact(a.digits * 10 + units, scale);
	else
		return false;
	return true;
}

bool
amount_add_exactly(struct amount *a, struct amount b)
{
	if (a->inexact || b.inexact)
		return false;
	return add_as_they_are(a, b) ||
	    add_by_tens(without_last_zeros(*a), without_last_zeros(b), a);
}

struct amount
amount_add_long(struct amount a, struct amount b)
{
	return amount_add_exactly(&a, b) ?
	    a :
	    amount_real(amount_to_double(a) + amount_to_double(b));
}

static bool
multiply_as_they_are(struct amount a, struct amount b, struct amount *product)
{
	*product = amount_exact(0, a.scale + b.scale);
	return abs(product->scale) <= GREATEST_SCALE &&
	    multiply(a.digits, b.digits, &product->digits);
}

/* Each two in one factor and five in the other would be a zero at the end. */
static void
cancel_tens(struct amount *twos, struct amount *fives)
{
	while (twos->digits != 0 && twos->digits % 2 == 0 &&
	    fives->digits % 5 == 0) {
		*twos = amount_exact(twos->digits / 2, twos->scale - 1);
		fives->digits /= 5;
	}
}

struct amount
amount_multiply_long(struct amount a, struct amount b)
{
	struct amount product;

	if (multiply_as_they_are(a, b, &product))
		return product;
	struct amount x = without_last_zeros(a), y = without_last_zeros(b);

	cancel_tens(&x, &y);
	cancel_tens(&y, &x);
	return multiply_as_they_are(x, y, &product) ?
	    product :
	    amount_real(amount_to_double(a) * amount_to_double(b));
}

int
amount_compare_long(struct amount a, struct amount b)
{
	if (a.inexact || b.inexact) {
		const double x = amount_to_double(a), y = amount_to_double(b);

		return ORDER(x, y);
	}
	if (amount_align(&a, &b))
		return ORDER(a.digits, b.digits);
	/* The one that could not be scaled up dwarfs the other. */
	return a.scale < b.scale ? amount_sign(a) : -amount_sign(b);
}

struct amount
amount_round(struct amount a, int decimals)
{
	if (a.inexact)
		a = amount_to_15_digits(a.real);
	if (a.scale <= decimals)
		return a;
	if (a.scale - decimals > AMOUNT_DIGITS)
		return amount_exact(0, 0);
	const uint128 unit = (uint128)ten_to(a.scale - decimals);
	const int128 rounded =
	    (int128)((magnitude(a.digits) + unit / 2) / unit);

	return amount_exact(a.digits < 0 ? -rounded : rounded, decimals);
}

static struct amount
printf_15_digits(double size)
{
	char spelled[32];
	int64_t digits = 0;
	const char *p = spelled;

	snprintf(spelled, sizeof(spelled), "%.14e", size);
	for (; *p != 'e'; p++)
		if (is_digit(*p))
			digits = digits * 10 + (*p - '0');
	return amount_exact(digits, 14 - (int)strtol(p + 1, NULL, 10));
}

struct amount
amount_to_15_digits(double value)
{
	const double size = fabs(value);
	int scale;

	if (unlikely(size < 1e-12 || size >= 1e15)) {
		const struct amount rounded =
		    size == 0 ? amount_exact(0, 0) : printf_15_digits(size);

		return value < 0 ? amount_negate(rounded) : rounded;
	}
	const int64_t digits = (int64_t)nearest_15_digits(size, &scale);

	return amount_exact(value < 0 ? -digits : digits, scale);
}
