#include <stdlib.h>

#include "check.h"
#include "lib/number/format.h"
#include "lib/stat/moments.h"
#include "lib/stat/sample.h"
#include "lib/stat/sum.h"

static struct moments
moments_of(const char *a, const char *b, const char *c)
{
	struct moments m = { 0 };

	moments_add(&m, number_of(a));
	moments_add(&m, (struct number){ .kind = NUMBER_MISSING });
	moments_add(&m, number_of(b));
	moments_add(&m, number_of(c));
	return m;
}

static void
test_deviations(void)
{
	const struct moments small = moments_of("1", "2", "3");
	const struct moments offset = moments_of(
	    "100000000000000.1", "100000000000000.2", "100000000000000.3");
	const struct moments spread = moments_of("1e-200", "1e200", "2e200");
	struct rational rational;

	moments_cv(&small, false, &rational);
	CHECK_RATIONAL(&rational, 6, "40.824829"); /* 100 / the root of 6 */
	moments_cv(&small, true, &rational);
	CHECK_RATIONAL(&rational, 6, "50.000000");
	moments_deviation(&offset, true, &rational);
	CHECK_RATIONAL(&rational, 15, "0.100000000000000");
	CHECK(spread.floating);
	moments_cv(&spread, true, &rational);
	CHECK_RATIONAL(&rational, 6, "100.000000");
}

static void
test_ties(void)
{
	const struct moments a = moments_of("1", "2", "3"),
			     b = moments_of("0.1", "0.20", "0.3");
	const struct moments c = moments_of("1", "2", "3.00000000000000001");

	CHECK(moments_compare_cv(&a, &b, false) == 0);
	CHECK(moments_compare_cv(&a, &c, false) < 0);
	CHECK(moments_compare_cv(&c, &b, true) > 0);
}

static void
test_sums(void)
{
	static const char *const terms[] = { "1e100", "1.0000000000000000001",
		"-1e100" };
	struct sum decimals = { 0 }, mixed = { 0 };
	struct buffer out = { 0 };

	for (int i = 0; i < 1003; i++)
		sum_add(&decimals, number_of("0.1"));
	const struct wide_decimal total = sum_total(&decimals);

	format_wide(&out, &total, '.');
	CHECK_TEXT(&out, "100.3");
	for (size_t i = 0; i < LENGTH(terms); i++)
		sum_add(&mixed, number_of(terms[i]));
	CHECK(wide_to_double(sum_total(&mixed)) == 1);
}

/* Of 0 to n in any order, percentile p is n * p / 100. */
static void
test_percentiles(void)
{
	int64_t values[200];

	for (size_t count = 1; count <= LENGTH(values); count++) {
		const int64_t percent = (int64_t)random_below(101);
		struct sample sample = { 0 };

		for (size_t i = 0; i < count; i++) {
			const size_t other = random_below(i + 1);

			if (other < i)
				values[i] = values[other];
			values[other] = (int64_t)i;
		}
		for (size_t i = 0; i < count; i++)
			sample_add(&sample, number_whole(values[i]));
		CHECK(wide_compare(
			  sample_percentile(&sample, number_whole(percent)),
			  wide_exact((int128)(count - 1) * percent, 2)) == 0);
		free(sample.words);
	}
}

int
main(void)
{
	test_deviations();
	test_ties();
	test_sums();
	test_percentiles();
	return failures > 0;
}
