/* Formatting against printf, and wide arithmetic against its own identities. */

#include <math.h>

#include "check.h"
#include "value/format.h"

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

/* Limbs of all ones and of zeros are what trip a long division. */
static void
make_wide(struct wide *a)
{
	wide_set(a, 1 + random_below(3));
	for (size_t limbs = random_below(6); limbs > 0; limbs--) {
		const uint64_t choices[] = { 0, UINT64_MAX, random_word() };

		wide_shift_left(a, 64);
		wide_add_small(a, choices[random_below(LENGTH(choices))]);
	}
}

static void
test_wide(void)
{
	for (int round = 0; round < 10000; round++) {
		const uint64_t x = random_word(), y = random_word();
		const bool less = round % 2 == 0;
		struct wide a, b, result, one;

		wide_set(&a, x);
		wide_multiply_small(&a, y);
		CHECK(wide_low(&a) == (uint128)x * y);

		/* (a * b - 1) / b is a - 1, and so is the root of a * a - 1. */
		make_wide(&a);
		make_wide(&b);
		wide_set(&one, less);
		wide_copy(&result, &a);
		wide_multiply(&result, &b);
		wide_subtract(&result, &one);
		CHECK(wide_divide(&result, &b) == (less && wide_bits(&b) > 1));
		wide_add(&result, &one);
		CHECK(wide_compare(&result, &a) == 0);
		wide_multiply(&result, &a);
		wide_subtract(&result, &one);
		CHECK(wide_root(&result) == (less && wide_bits(&a) > 1));
		wide_add(&result, &one);
		CHECK(wide_compare(&result, &a) == 0);
	}
}

int
main(void)
{
	test_formats();
	test_nearest_doubles();
	test_wide();
	return failures > 0;
}
