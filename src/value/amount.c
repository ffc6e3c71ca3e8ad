#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "value/amount.h"
#include "value/figure.h"

#define AMOUNT_DIGITS 38
#define AMOUNT_LIMIT ((int128)EXACT_LIMIT * EXACT_LIMIT * 100)
#define GREATEST_SCALE 700
#define DOUBLE_LIMIT (UINT64_C(1) << 53) /* doubles hold all integers below */

static int128
ten_to(int exponent)
{
	int128 power = 1;

	for (; exponent > EXACT_DIGITS; exponent -= EXACT_DIGITS)
		power *= EXACT_LIMIT;
	return power * powers_of_ten[exponent];
}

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

bool
amount_add_exactly(struct amount *a, struct amount b)
{
	int128 sum;

	if (!amount_align(a, &b) ||
	    __builtin_add_overflow(a->digits, b.digits, &sum) || !fits(sum))
		return false;
	a->digits = sum;
	return true;
}

struct amount
amount_add(struct amount a, struct amount b)
{
	return amount_add_exactly(&a, b) ?
	    a :
	    amount_real(amount_to_double(a) + amount_to_double(b));
}

struct amount
amount_subtract(struct amount a, struct amount b)
{
	return amount_add(a, amount_negate(b));
}

struct amount
amount_multiply(struct amount a, struct amount b)
{
	int128 product;

	if (!a.inexact && !b.inexact &&
	    abs(a.scale + b.scale) <= GREATEST_SCALE &&
	    multiply(a.digits, b.digits, &product))
		return amount_exact(product, a.scale + b.scale);
	return amount_real(amount_to_double(a) * amount_to_double(b));
}

int
amount_compare(struct amount a, struct amount b)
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

/* Between 1e-7 and 1e15, 128 bits hold the exact product: no printf needed. */
static struct amount
size_to_15_digits(double size)
{
	int exponent;

	if (size < 1e-7 || size >= 1e15)
		return size == 0 ? amount_exact(0, 0) : printf_15_digits(size);
	const uint64_t bits = (uint64_t)(frexp(size, &exponent) * 0x1p53);
	const int shift = 53 - exponent;
	int scale = MIN(22, 15 - ((exponent - 1) * 1233 >> 12));
	uint128 scaled = bits * (uint128)ten_to(scale);

	while (scaled >> shift >= (uint64_t)powers_of_ten[15])
		scaled = bits * (uint128)ten_to(--scale);
	const uint128 half_even =
	    ((uint128)1 << (shift - 1)) - 1 + (scaled >> shift & 1);

	return amount_exact((int128)((scaled + half_even) >> shift), scale);
}

struct amount
amount_to_15_digits(double value)
{
	const struct amount size = size_to_15_digits(fabs(value));

	return value < 0 ? amount_negate(size) : size;
}

static bool
is_word(int128 digits)
{
	return magnitude(digits) <= UINT64_MAX;
}

/* The nearest double. Both are words, and the divisor is not zero. */
static double
divide_words(int128 dividend, int128 divisor)
{
	const uint64_t a = (uint64_t)magnitude(dividend),
		       b = (uint64_t)magnitude(divisor);

	if (a == 0)
		return 0;
	if ((a | b) < DOUBLE_LIMIT)
		return (double)(int64_t)dividend / (double)(int64_t)divisor;

	/* Some 60 bits of quotient, the last of which says if any were lost. */
	const int shift = 61 + __builtin_clzll(a) - __builtin_clzll(b);
	const uint128 numerator = shift > 0 ? (uint128)a << shift : a;
	const uint128 denominator = shift > 0 ? b : (uint128)b << -shift;
	const uint64_t quotient = (uint64_t)(numerator / denominator);
	const double size = (double)(int64_t)(quotient |
				(quotient * denominator != numerator)) *
	    power_of_two(-shift);

	return (dividend < 0) != (divisor < 0) ? -size : size;
}

double
amount_to_double(struct amount a)
{
	struct figure figure;

	if (a.inexact)
		return a.real;
	if (is_word(a.digits) && a.scale >= 0 && a.scale <= EXACT_DIGITS)
		return divide_words(a.digits, powers_of_ten[a.scale]);
	figure_set(&figure, a);
	return figure_to_double(&figure);
}

double
amount_divide(struct amount a, struct amount divisor)
{
	struct figure figure;

	if (a.inexact || divisor.inexact)
		return amount_to_double(a) / amount_to_double(divisor);
	if (amount_align(&a, &divisor) && is_word(a.digits) &&
	    is_word(divisor.digits))
		return divide_words(a.digits, divisor.digits);
	figure_set(&figure, a);
	figure_divide(&figure, divisor);
	return figure_to_double(&figure);
}
