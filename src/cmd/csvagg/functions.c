/* The functions that csvagg offers. */

#include "cmd/csvagg/csvagg.h"
#include "query/agg/library.h"

const struct metric row_count = { "count", &count_rows_aggregate, ROUND_NOT };

/* p90 stands for every percentile. */
const struct metric functions[MAX_FUNCTIONS] = {
	{ "count", &count_texts_aggregate, ROUND_NOT, 0,
	    { { &texts_kernel } } },
	{ "sum", &sum_aggregate, ROUND_HALF_AWAY, TAKES_NUMBERS | ADDS,
	    { { PARAMETER(NUMBERS) } } },
	{ "mean", &mean_aggregate, ROUND_HALF_AWAY, TAKES_NUMBERS | ADDS,
	    { { PARAMETER(NUMBERS) } } },
	{ "min", &min_aggregate, ROUND_HALF_AWAY, 0,
	    { { &numbers_or_dates_kernel } } },
	{ "max", &max_aggregate, ROUND_HALF_AWAY, 0,
	    { { &numbers_or_dates_kernel } } },
	{ "sd", &sample_sd_aggregate, ROUND_HALF_AWAY, TAKES_NUMBERS | ADDS,
	    { { PARAMETER(NUMBERS) } } },
	{ "psd", &population_sd_aggregate, ROUND_HALF_AWAY,
	    TAKES_NUMBERS | ADDS, { { PARAMETER(NUMBERS) } } },
	{ "cv", &population_cv_aggregate, ROUND_HALF_AWAY, TAKES_NUMBERS | ADDS,
	    { { PARAMETER(NUMBERS) } } },
	{ "median", &percentile_aggregate, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { PARAMETER(NUMBERS) } }, 50 },
	{ "p90", &percentile_aggregate, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { PARAMETER(NUMBERS) } }, 90 },
	{ "first", &first_aggregate, ROUND_NOT, NEEDS_ORDER,
	    { { &spellings_kernel } } },
	{ "last", &last_aggregate, ROUND_NOT, NEEDS_ORDER,
	    { { &spellings_kernel } } },
	{ "distinct", &count_distinct_aggregate, ROUND_NOT, 0,
	    { { &texts_kernel } } },
	{ "corr", &correlation_aggregate, ROUND_HALF_AWAY, TAKES_PAIRS,
	    { { PARAMETER(PARTNER), PARAMETER(NUMBERS) } } },
	{ "slope", &slope_aggregate, ROUND_HALF_AWAY, TAKES_PAIRS,
	    { { PARAMETER(PARTNER), PARAMETER(NUMBERS) } } },
};
