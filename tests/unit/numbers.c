/*
 * Formatting against printf, doubles against strtod, arithmetic against wide
 * integers, and those against their own identities.
 */

#include <math.h>

#include "check.h"
#include "lib/number/format.h"
#include "lib/value/key.h"

/* Up to so many digits, which often end in zeros or nines. */
static int128
random_digits(size_t max)
{
	const size_t count = 1 + random_below(max);
	const size_t run = random_below(3) == 0 ? random_below(count) : 0;
	const int last = random_below(2) == 0 ? 0 : 9;
	int128 digits = 0;

	for (size_t i = 0; i < count; i++)
		digits = digits * 10 +
		    (i < count - run ? (int)random_below(10) : last);
	return random_below(2) == 0 ? digits : -digits;
}

static struct wide_decimal
random_wide(void)
{
	const int128 digits = random_digits(random_below(2) == 0 ? 18 : 38);

	return wide_exact(digits,
	    random_below(4) == 0 ? (int)random_below(90) - 45 :
				   (int)random_below(20));
}

static struct number
as_number(struct wide_decimal a)
{
	return (struct number){
		.digits = (int64_t)a.digits, a.scale, NUMBER_EXACT
	};
}

/* One digit at a time, less the zeros that end the decimals. */
static void
spell_slowly(struct buffer *out, struct wide_decimal a)
{
	char digits[WIDE_DIGITS + 1];
	int count = 0;

	for (; a.scale > 0 && a.digits % 10 == 0; a.scale--)
		a.digits /= 10;
	for (uint128 size = magnitude(a.digits); size != 0; size /= 10)
		digits[count++] = (char)('0' + size % 10);
	if (count == 0)
		a.scale = 0;
	buffer_repeat(out, "-", a.digits < 0);
	for (int i = MAX(count - 1, a.scale); i >= MIN(a.scale, 0); i--) {
		buffer_add_byte(
		    out, (char)(i >= 0 && i < count ? digits[i] : '0'));
		buffer_repeat(out, ".", i == a.scale && i > 0);
	}
}

static void
test_exact_formats(void)
{
	for (int round = 0; round < 50000; round++) {
		const struct wide_decimal a = random_wide();
		const uint64_t count = random_word() >> random_below(64);
		struct buffer wanted = { 0 }, out = { 0 };

		spell_slowly(&wanted, a);
		format_wide(&out, &a, '.');
		CHECK_TEXT(&out, buffer_string(&wanted));
		CHECK(wide_to_double(a) == strtod(wanted.data, NULL));
		wanted.len = 0;
		buffer_printf(&wanted, "%llu", (unsigned long long)count);
		format_count(&out, count);
		CHECK_TEXT(&out, buffer_string(&wanted));
		buffer_free(&wanted);
	}
}

static void
check_real(double value)
{
	struct buffer out = { 0 };
	char wanted[32];

	snprintf(wanted, sizeof(wanted), "%.15g", value);
	format_real(&out, value, '.');
	CHECK_TEXT(&out, wanted);
}

/* Next to a power of ten, rounding carries and the exponent changes. */
static void
test_powers_of_ten(void)
{
	for (int exponent = -20; exponent <= 20; exponent++) {
		double above = pow(10, exponent), below = above;

		for (int step = 0; step < 20; step++) {
			check_real(above = nextafter(above, INFINITY));
			check_real(below);
			below = nextafter(below, 0);
		}
	}
	check_real(0);
	check_real(0x1p-1074);
	check_real(100000000000000.5);
	check_real(100000000000001.5);
}

static void
test_formats(void)
{
	for (int round = 0; round < 50000; round++) {
		const double value =
		    ldexp((double)(random_word() >> random_below(64)) + 1,
			(int)random_below(round % 50 == 0 ? 1800 : 100) -
			    (round % 50 == 0 ? 950 : 90));
		const int decimals = (int)random_below(16);
		struct buffer out = { 0 };
		char wanted[400];

		snprintf(wanted, sizeof(wanted), "%.15g", -value);
		format_real(&out, -value, '.');
		CHECK_TEXT(&out, wanted);
		snprintf(wanted, sizeof(wanted), "%.*f", decimals, value);
		format_fixed(&out, value, (size_t)decimals);
		CHECK_TEXT(&out, wanted);
	}
}

static void
test_nearest_doubles(void)
{
	for (int round = 0; round < 50000; round++) {
		char spelled[64];

		snprintf(spelled, sizeof(spelled), "%llue%d",
		    (unsigned long long)(random_word() >> random_below(64)),
		    (int)random_below(40) - (round % 10 == 0 ? 323 : 30));
		CHECK(number_to_double(number_of(spelled)) ==
		    strtod(spelled, NULL));
	}
}

/* The size of an amount times 10^scale, which must be a whole number. */
static void
set_scaled(struct bigint *size, struct wide_decimal a, int scale)
{
	bigint_set(size, magnitude(a.digits));
	bigint_times_ten_to(size, (size_t)(scale - a.scale));
}

/* Whether it has at most 38 digits before the zeros that it ends in. */
static bool
fits_wide_decimal(const struct bigint *size)
{
	struct bigint rest, next;

	bigint_copy(&next, size);
	do
		bigint_copy(&rest, &next);
	while (next.len > 0 && bigint_divide_small(&next, 10) == 0);
	return rest.len <= 2 &&
	    bigint_low(&rest) < (uint128)ten_to(WIDE_DIGITS);
}

static void
check_exact(
    struct wide_decimal got, const struct bigint *size, int sign, int scale)
{
	struct bigint scaled;

	CHECK(got.inexact == !fits_wide_decimal(size));
	if (got.inexact)
		return;
	set_scaled(&scaled, got, scale);
	CHECK(bigint_compare(&scaled, size) == 0 && wide_sign(got) == sign);
}

static void
test_arithmetic(void)
{
	for (int round = 0; round < 50000; round++) {
		const struct wide_decimal a = random_wide(), b = random_wide();
		const int scale = MAX(a.scale, b.scale);
		const int sign_a = wide_sign(a), sign_b = wide_sign(b);
		struct bigint x, y, result;

		set_scaled(&x, a, scale);
		set_scaled(&y, b, scale);
		const int larger = bigint_compare(&x, &y);
		const int order =
		    sign_a == sign_b ? larger * sign_a : ORDER(sign_a, sign_b);

		CHECK(wide_compare(a, b) == order);
		if (MAX(magnitude(a.digits), magnitude(b.digits)) <
		    EXACT_LIMIT) {
			CHECK(number_compare(as_number(a), as_number(b)) ==
			    order);
			CHECK(sign_b == 0 ||
			    number_divide(as_number(a), as_number(b)) ==
				wide_divide(a, b));
		}
		if (sign_b != 0)
			CHECK(wide_divide(a, b) ==
			    sign_a * sign_b * nearest_fraction(&x, &y, false));

		bigint_copy(&result, larger > 0 ? &x : &y);
		if (sign_a == sign_b)
			bigint_subtract(&result, larger > 0 ? &y : &x);
		else
			bigint_add(&result, larger > 0 ? &y : &x);
		check_exact(wide_subtract(a, b), &result, order, scale);
		bigint_multiply(&x, &y);
		check_exact(
		    wide_multiply(a, b), &x, sign_a * sign_b, 2 * scale);
	}
}

/* Halfway between two doubles, and on either side of that. */
static void
test_ties(void)
{
	const int128 tie = ((int128)1 << 53) + 1;

	for (int shift = 0; shift < 70; shift++) {
		const int128 divisor = (int128)3 << shift;

		CHECK(nearest_quotient(tie * divisor - 1, divisor) == 0x1p53);
		CHECK(nearest_quotient(tie * divisor, divisor) == 0x1p53);
		CHECK(
		    nearest_quotient(tie * divisor + 1, divisor) == 0x1p53 + 2);
		CHECK(nearest_quotient((tie + 2) * divisor, -divisor) ==
		    -0x1p53 - 4);
	}
	CHECK(nearest_decimal((int64_t)tie * 10, 1) == 0x1p53);
	CHECK(nearest_decimal((int64_t)tie * 100 + 1, 2) == 0x1p53 + 2);
}

/* The same ratio in long terms takes the long way. */
static void
test_small_rationals(void)
{
	for (int round = 0; round < 20000; round++) {
		const size_t decimals = random_below(16);
		struct buffer wanted = { 0 };
		struct rational small, large;

		rational_set(&small,
		    wide_exact(random_digits(24), (int)random_below(8)));
		rational_divide(&small,
		    wide_exact(1 + (int128)magnitude(random_digits(12)), 0));
		small.root = round % 2 == 0;
		large = small;
		bigint_times_ten_to(&large.numerator, 40);
		bigint_times_ten_to(&large.denominator, 40);
		rational_format(&wanted, &large, decimals);
		CHECK_RATIONAL(&small, decimals, buffer_string(&wanted));
		CHECK(rational_to_double(&small) == rational_to_double(&large));
		buffer_free(&wanted);
	}
}

static void
test_19_digits(void)
{
	for (int round = 0; round < 20000; round++) {
		const int128 size = round == 0 ? ten_to(19) - 1 :
						 EXACT_LIMIT +
			(int128)(random_word() % (9 * (uint64_t)EXACT_LIMIT));
		const int sign = round % 2 == 0 ? 1 : -1;
		struct buffer spelled = { 0 }, out = { 0 };

		spell_slowly(&spelled, wide_exact(sign * (size - 1), 0));
		const struct number before = number_of(buffer_string(&spelled));

		spelled.len = 0;
		spell_slowly(&spelled, wide_exact(sign * size, 0));
		const struct number number = number_of(buffer_string(&spelled));
		const struct wide_decimal wide = wide_of(number);

		format_wide(&out, &wide, '.');
		CHECK_TEXT(&out, spelled.data);
		CHECK(number_to_double(number) == strtod(spelled.data, NULL));
		CHECK(number_compare(number, before) == sign);
		buffer_free(&spelled);
	}
}

static void
test_keys(void)
{
	for (int round = 0; round < 20000; round++) {
		const int64_t digits = (int64_t)random_digits(EXACT_DIGITS);
		const int scale = (int)random_below(60) - 20;
		struct buffer spelled = { 0 }, slow = { 0 }, fast = { 0 };
		struct numeral numeral;

		spell_slowly(&spelled, wide_exact(digits, scale));
		CHECK(numeral_parse(buffer_text(&spelled), '.', &numeral));
		key_add_numeral(&slow, &numeral);
		key_add_exact(&fast,
		    (struct number){ .digits = digits, scale, NUMBER_EXACT });
		CHECK(text_equal(buffer_text(&fast), buffer_text(&slow)));
		buffer_free(&spelled);
		buffer_free(&slow);
		buffer_free(&fast);
	}
}

/* Limbs of all ones and of zeros are what trip a long division. */
static void
make_wide(struct bigint *a)
{
	bigint_set(a, 1 + random_below(3));
	for (size_t limbs = random_below(6); limbs > 0; limbs--) {
		const uint64_t choices[] = { 0, UINT64_MAX, random_word() };

		bigint_shift_left(a, 64);
		bigint_add_small(a, choices[random_below(LENGTH(choices))]);
	}
}

static void
test_wide(void)
{
	for (int round = 0; round < 10000; round++) {
		const uint64_t x = random_word(), y = random_word();
		const bool less = round % 2 == 0;
		struct bigint a, b, result, one;

		bigint_set(&a, x);
		bigint_multiply_small(&a, y);
		CHECK(bigint_low(&a) == (uint128)x * y);

		/* (a * b - 1) / b is a - 1, and so is the root of a * a - 1. */
		make_wide(&a);
		make_wide(&b);
		bigint_set(&one, less);
		bigint_copy(&result, &a);
		bigint_multiply(&result, &b);
		bigint_subtract(&result, &one);
		CHECK(bigint_divide(&result, &b) ==
		    (less && bigint_bits(&b) > 1));
		bigint_add(&result, &one);
		CHECK(bigint_compare(&result, &a) == 0);
		bigint_multiply(&result, &a);
		bigint_subtract(&result, &one);
		CHECK(bigint_root(&result) == (less && bigint_bits(&a) > 1));
		bigint_add(&result, &one);
		CHECK(bigint_compare(&result, &a) == 0);
	}
}

int
main(void)
{
	test_formats();
	test_nearest_doubles();
	test_exact_formats();
	test_powers_of_ten();
	test_arithmetic();
	test_ties();
	test_small_rationals();
	test_19_digits();
	test_keys();
	test_wide();
	return failures > 0;
}
