/*
 * The metrics that mape offers. Each row names an aggregate from
 * query/agg/library.h and gives its inputs: a kernel from kernels.c, and the
 * mask that says which rows count. A last number scales the result.
 */

#include "cmd/mape/mape.h"
#include "query/agg/library.h"

const struct metric metrics[MAX_PICKS] = {
	{ "mape", &ratio_mean_aggregate, ROUND_HALF_AWAY,
	    OF_FORECAST | BY_ACTUAL, { { &ratios_kernel, &divisors_kernel } },
	    100 },
	{ "mdape", &ratio_median_aggregate, ROUND_HALF_AWAY,
	    OF_FORECAST | BY_ACTUAL | UNWEIGHTED,
	    { { &ratios_kernel, &divisors_kernel } }, 100 },
	{ "mpe", &signed_ratio_mean_aggregate, ROUND_HALF_AWAY,
	    OF_FORECAST | BY_ACTUAL,
	    { { &ratios_kernel, &divisors_kernel },
		{ &high_ratios_kernel, &divisors_kernel } },
	    100 },
	{ "smape", &ratio_mean_aggregate, ROUND_HALF_AWAY, OF_FORECAST,
	    { { &symmetric_kernel, PARAMETER(ACTUAL) } }, 200 },
	{ "wape", &wide_quotient_aggregate, ROUND_HALF_AWAY, OF_FORECAST | ADDS,
	    { { &error_sizes_kernel, PARAMETER(ACTUAL) },
		{ &actual_sizes_kernel, PARAMETER(ACTUAL) } },
	    100 },
	{ "mae", &wide_mean_aggregate, ROUND_HALF_AWAY, OF_FORECAST | ADDS,
	    { { &error_sizes_kernel, PARAMETER(ACTUAL) } } },
	{ "rmse", &wide_root_mean_aggregate, ROUND_HALF_AWAY,
	    OF_FORECAST | ADDS, { { &squares_kernel, PARAMETER(ACTUAL) } } },
	{ "me", &wide_mean_aggregate, ROUND_HALF_AWAY, OF_FORECAST | ADDS,
	    { { &errors_kernel, PARAMETER(ACTUAL) } } },
	{ "mase", &wide_mean_aggregate, ROUND_FROM_15_DIGITS,
	    OF_FORECAST | BY_STEP,
	    { { &scaled_sizes_kernel, &scalable_kernel } } },
	{ "rmsse", &wide_root_mean_aggregate, ROUND_FROM_15_DIGITS,
	    OF_FORECAST | BY_SQUARED_STEP,
	    { { &scaled_squares_kernel, &scalable_kernel } } },
	{ "pinball", &wide_mean_aggregate, ROUND_HALF_AWAY,
	    OF_FORECAST | ADDS | OF_QUANTILE,
	    { { &losses_kernel, PARAMETER(ACTUAL) } } },
	{ "coverage", &wide_mean_aggregate, ROUND_HALF_AWAY, OF_INTERVAL,
	    { { &hits_kernel, PARAMETER(BOUNDED) } } },
	{ "msis", &wide_mean_aggregate, ROUND_FROM_15_DIGITS,
	    OF_INTERVAL | BY_STEP,
	    { { &scaled_scores_kernel, &scalable_bounded_kernel } } },
	{ "rows", &count_numbers_aggregate, ROUND_NOT, OF_FORECAST | BY_ACTUAL,
	    { { &divisors_kernel } } },
	{ "skipped", &count_missing_aggregate, ROUND_NOT,
	    OF_FORECAST | BY_ACTUAL, { { &divisors_kernel } } },
	{ "pairs", &count_numbers_aggregate, ROUND_NOT, OF_FORECAST,
	    { { PARAMETER(ACTUAL) } } },
};
