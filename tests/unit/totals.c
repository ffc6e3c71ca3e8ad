#include "check.h"
#include "lib/stat/ratio.h"
#include "lib/stat/total.h"

/* Two ratios in thirds that no binary fraction holds, whose mean is a tie. */
static void
test_ties_round_up(void)
{
	for (int odd = 1; odd < 4000; odd += 2) {
		struct ratio_sum sum = { 0 };
		struct rational rational;
		char wanted[32];

		ratio_add(&sum, ratio_of_words(1, 30000));
		ratio_add(&sum, ratio_of_words((uint64_t)(3 * odd - 1), 30000));
		ratio_mean(&sum, NULL, 2, 100, &rational);
		snprintf(wanted, sizeof(wanted), "%d.%02d", (odd + 1) / 200,
		    (odd + 1) / 2 % 100);
		CHECK_RATIONAL(&rational, 2, wanted);
	}
}

static void
check_total(const struct total *total, size_t decimals, const char *wanted)
{
	struct rational rational;

	total_rational(total, &rational);
	CHECK_RATIONAL(&rational, decimals, wanted);
}

static void
test_long_totals(void)
{
	struct total total = { 0 };

	total_add(&total, wide_exact(-ten_to(28), 0));
	total_add(&total, wide_exact(1, 28));
	check_total(&total, 28,
	    "-9999999999999999999999999999.9999999999999999999999999999");
	total_add_times(&total, wide_exact(ten_to(29), 0), number_of("0.1"));
	check_total(&total, 28, "0.0000000000000000000000000001");
	CHECK(!total.inexact);

	/* What does not fit is added as a double. */
	total_add(&total, wide_exact(1, -100));
	total_add_times(&total, wide_real(-0.5e100), number_of("2"));
	total_add(&total, wide_exact(5, 1));
	check_total(&total, 3, "0.500");
	CHECK(total.inexact);
}

static void
test_overflow(void)
{
	struct total total = { 0 };
	struct rational rational;

	for (int i = 0; i < 1000; i++)
		total_add_times(&total, wide_exact(ten_to(37), 0),
		    number_whole(EXACT_LIMIT / 2));
	total_rational(&total, &rational);
	CHECK(total.inexact);
	CHECK(fabs(rational_to_double(&rational) / 5e57 - 1) < 1e-15);
}

/* Terms of every size and scale cancel, though they come in another order. */
static void
test_cancelling(void)
{
	for (int round = 0; round < 2000; round++) {
		struct wide_decimal terms[8];
		struct number factors[LENGTH(terms)];
		struct total total = { 0 };

		for (size_t i = 0; i < LENGTH(terms); i++) {
			terms[i] = wide_exact((int128)(int64_t)random_word() *
				(int64_t)random_below(1 << 30),
			    (int)random_below(21));
			factors[i] = number_whole((int64_t)random_below(99999));
			factors[i].scale = (int)random_below(4);
			total_add_times(&total, terms[i], factors[i]);
		}
		for (size_t i = LENGTH(terms); i-- > 0;)
			total_add(&total,
			    wide_multiply(
				wide_negate(terms[i]), wide_of(factors[i])));
		CHECK(!total.inexact);
		check_total(&total, 23, "0.00000000000000000000000");
	}
}

int
main(void)
{
	test_ties_round_up();
	test_long_totals();
	test_overflow();
	test_cancelling();
	return failures > 0;
}
