/* Measures of the error between actual values and their forecasts. */
#ifndef WEIR_STAT_FORECAST_H
#define WEIR_STAT_FORECAST_H

#include "stat/ratio.h"
#include "stat/sum.h"

enum measure {
	MEASURE_MAPE,
	MEASURE_MDAPE,
	MEASURE_MPE,
	MEASURE_SMAPE,
	MEASURE_WAPE,
	MEASURE_MAE,
	MEASURE_RMSE,
	MEASURE_ME,
	MEASURE_ROWS,
	MEASURE_SKIPPED
};

#define MEASURE_BIT(measure) (1U << (measure))

/* The measures that need more of a row than its percentage error. */
#define FURTHER_MEASURES \
	(MEASURE_BIT(MEASURE_ROWS) - MEASURE_BIT(MEASURE_MDAPE))

struct further;

/* A zeroed score has seen nothing. */
struct score {
	struct ratio_sum ratios;
	uint64_t rows; /* how many ratios there are */
	struct further *further;
};

uint128 error_ratio_unlike(struct number actual, struct number forecast);

/* |actual - forecast| / |actual|, where the actual is not zero. */
INLINE uint128
error_ratio(struct number actual, struct number forecast)
{
	int64_t y, p;

	if (unlikely(!number_align(actual, forecast, &y, &p)))
		return error_ratio_unlike(actual, forecast);
	return ratio_of_words(
	    (uint64_t)(y < p ? p - y : y - p), (uint64_t)(y < 0 ? -y : y));
}

/* A row that has both values, and its ratio unless that is NULL. */
void score_add_further(struct score *, unsigned measures, struct number actual,
    struct number forecast, const uint128 *ratio);

/* False if the measure has no usable row. Not for the two counts. */
bool score_figure(const struct score *, enum measure, struct figure *);

#endif
