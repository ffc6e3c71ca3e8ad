#include "stat/forecast.h"
#include "check.h"

static void
add(struct score *score, struct number actual, struct number forecast)
{
	const uint128 ratio = error_ratio(actual, forecast);

	ratio_add(&score->ratios, ratio);
	score->rows++;
	score_add_further(score, FURTHER_MEASURES, actual, forecast, &ratio);
}

/* The errors are -10, 10 and -60, or 10%, 20% and 30% of the actuals. */
static void
test_every_measure(void)
{
	static const char *const wanted[] = {
		[MEASURE_MAPE] = "20.000",
		[MEASURE_MDAPE] = "20.000",
		[MEASURE_MPE] = "-6.667",
		[MEASURE_SMAPE] = "19.278", /* (2/21 + 2/9 + 6/23) / 3 */
		[MEASURE_WAPE] = "22.857",  /* 80 / 350 */
		[MEASURE_MAE] = "26.667",
		[MEASURE_RMSE] = "35.590", /* the root of 3800 / 3 */
		[MEASURE_ME] = "-20.000",
	};
	static struct score score;
	struct figure figure;

	CHECK(!score_figure(&score, MEASURE_MAPE, &figure));
	add(&score, number_whole(100), number_whole(110));
	add(&score, number_whole(50), number_whole(40));
	add(&score, number_whole(200), number_whole(260));
	for (enum measure m = MEASURE_MAPE; m < MEASURE_ROWS; m++) {
		CHECK(score_figure(&score, m, &figure));
		CHECK_FIGURE(&figure, 3, wanted[m]);
	}
}

/* Two ratios in thirds that no binary fraction holds, whose mean is a tie. */
static void
test_ties_round_up(void)
{
	for (int odd = 1; odd < 4000; odd += 2) {
		struct ratio_sum sum = { 0 };
		struct figure figure;
		char wanted[32];

		ratio_add(&sum,
		    error_ratio(number_whole(30000), number_whole(30001)));
		ratio_add(&sum,
		    error_ratio(
			number_whole(30000), number_whole(30001 - 3 * odd)));
		ratio_mean(&sum, NULL, 2, 100, &figure);
		snprintf(wanted, sizeof(wanted), "%d.%02d", (odd + 1) / 200,
		    (odd + 1) / 2 % 100);
		CHECK_FIGURE(&figure, 2, wanted);
	}
}

int
main(void)
{
	test_every_measure();
	test_ties_round_up();
	return failures > 0;
}
