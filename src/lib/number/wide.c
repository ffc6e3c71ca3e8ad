/* Rounding, and the slow paths that keep wide decimals exact if they can. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "lib/number/wide.h"

#define WIDE_LIMIT ((int128)EXACT_LIMIT * EXACT_LIMIT * 100)

static bool
fits(int128 digits)
{
	return digits < WIDE_LIMIT && digits > -WIDE_LIMIT;
}

/* Uses magnitudes, as the signed builtin needs a runtime clang may lack. */
static bool
multiply(int128 a, int128 b, int128 *product)
{
	uint128 size;

	if ((a != (int64_t)a || b != (int64_t)b) &&
	    (__builtin_mul_overflow(magnitude(a), magnitude(b), &size) ||
		size >= (uint128)WIDE_LIMIT))
		return false;
	*product = a * b;
	return true;
}

bool
wide_align(struct wide_decimal *a, struct wide_decimal *b)
{
	struct wide_decimal *const coarse = a->scale < b->scale ? a : b;
	struct wide_decimal *const fine = coarse == a ? b : a;
	const int gap = fine->scale - coarse->scale;

	if (a->inexact || b->inexact)
		return false;
	if (gap == 0)
		return true;
	if (gap <= WIDE_DIGITS &&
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

static struct wide_decimal
strip_zeros(struct wide_decimal a)
{
	while (a.digits != 0 && a.digits % 2 == 0 && a.digits % 5 == 0)
		a = wide_exact(a.digits / 10, a.scale - 1);
	return a;
}

static bool
try_add(struct wide_decimal *a, struct wide_decimal b)
{
	int128 sum;

	if (!wide_align(a, &b) ||
	    __builtin_add_overflow(a->digits, b.digits, &sum) || !fits(sum))
		return false;
	a->digits = sum;
	return true;
}

/* Removes and returns the digit of *a at decimal place `scale`, if any. */
static int
take_units(struct wide_decimal *a, int scale)
{
	if (a->scale < scale)
		return 0;
	const int units = (int)(a->digits % 10);

	*a = wide_exact(a->digits / 10, scale - 1);
	return units;
}

/*
 * Adds the last decimal place separately from the rest. This keeps a sum exact
 * when a 39th digit cancels out, or when the sum ends in a zero.
 */
static bool
add_by_tens(
    struct wide_decimal a, struct wide_decimal b, struct wide_decimal *sum)
{
	const int scale = MAX(a.scale, b.scale);
	const int units = take_units(&a, scale) + take_units(&b, scale);

	if (!try_add(&a, b) || a.scale != scale - 1)
		return false;
	if (units % 10 == 0)
		*sum = wide_exact(a.digits + units / 10, a.scale);
	else if (magnitude(a.digits) <= WIDE_LIMIT / 10 &&
	    fits(a.digits * 10 + units))
		*sum = wide_exact(a.digits * 10 + units, scale);
	else
		return false;
	return true;
}

bool
wide_add_exactly(struct wide_decimal *a, struct wide_decimal b)
{
	if (a->inexact || b.inexact)
		return false;
	return try_add(a, b) || add_by_tens(strip_zeros(*a), strip_zeros(b), a);
}

struct wide_decimal
wide_add_slow(struct wide_decimal a, struct wide_decimal b)
{
	return wide_add_exactly(&a, b) ?
	    a :
	    wide_real(wide_to_double(a) + wide_to_double(b));
}

static bool
try_multiply(
    struct wide_decimal a, struct wide_decimal b, struct wide_decimal *product)
{
	*product = wide_exact(0, a.scale + b.scale);
	return abs(product->scale) <= MAX_SCALE &&
	    multiply(a.digits, b.digits, &product->digits);
}

/* Moves each factor of ten that the product would have into the scale. */
static void
cancel_tens(struct wide_decimal *twos, struct wide_decimal *fives)
{
	while (twos->digits != 0 && twos->digits % 2 == 0 &&
	    fives->digits % 5 == 0) {
		*twos = wide_exact(twos->digits / 2, twos->scale - 1);
		fives->digits /= 5;
	}
}

struct wide_decimal
wide_multiply_slow(struct wide_decimal a, struct wide_decimal b)
{
	struct wide_decimal product;

	if (try_multiply(a, b, &product))
		return product;
	struct wide_decimal x = strip_zeros(a), y = strip_zeros(b);

	cancel_tens(&x, &y);
	cancel_tens(&y, &x);
	return try_multiply(x, y, &product) ?
	    product :
	    wide_real(wide_to_double(a) * wide_to_double(b));
}

int
wide_compare_slow(struct wide_decimal a, struct wide_decimal b)
{
	if (a.inexact || b.inexact) {
		const double x = wide_to_double(a), y = wide_to_double(b);

		return ORDER(x, y);
	}
	if (wide_align(&a, &b))
		return ORDER(a.digits, b.digits);
	/* The operand that was too large to rescale decides the order. */
	return a.scale < b.scale ? wide_sign(a) : -wide_sign(b);
}

struct wide_decimal
wide_round(struct wide_decimal a, int decimals)
{
	if (a.inexact)
		a = wide_to_15_digits(a.real);
	if (a.scale <= decimals)
		return a;
	if (a.scale - decimals > WIDE_DIGITS)
		return wide_exact(0, 0);
	const uint128 unit = (uint128)ten_to(a.scale - decimals);
	const int128 rounded =
	    (int128)((magnitude(a.digits) + unit / 2) / unit);

	return wide_exact(a.digits < 0 ? -rounded : rounded, decimals);
}

static struct wide_decimal
printf_15_digits(double size)
{
	char spelled[32];
	int64_t digits = 0;
	const char *p = spelled;

	snprintf(spelled, sizeof(spelled), "%.14e", size);
	for (; *p != 'e'; p++)
		if (is_digit(*p))
			digits = digits * 10 + (*p - '0');
	return wide_exact(digits, 14 - (int)strtol(p + 1, NULL, 10));
}

struct wide_decimal
wide_to_15_digits(double value)
{
	const double size = fabs(value);
	int scale;

	if (unlikely(size < 1e-12 || size >= 1e15)) {
		const struct wide_decimal rounded =
		    size == 0 ? wide_exact(0, 0) : printf_15_digits(size);

		return value < 0 ? wide_negate(rounded) : rounded;
	}
	const int64_t digits = (int64_t)nearest_15_digits(size, &scale);

	return wide_exact(value < 0 ? -digits : digits, scale);
}
