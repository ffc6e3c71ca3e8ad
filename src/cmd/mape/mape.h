/* What mape's files share. */
#ifndef WEIR_MAPE_MAPE_H
#define WEIR_MAPE_MAPE_H

#include "cli/options/shared.h"
#include "query/summary/summary.h"

/*
 * The parameters of mape's kernels. ACTUAL and BOUNDED are both the actual
 * values, made missing in the rows that cannot count. Neither counts a row that
 * lacks its weight.
 */
enum {
	ACTUAL, /* missing where any forecast is missing */
	FORECAST,
	QUANTILE,
	BOUNDED, /* missing where an end of the interval is missing */
	LOW,
	HIGH
};

/* A metric's traits. */
enum {
	BY_ACTUAL = 1 << 0, /* it divides by the actual value */
	OF_FORECAST = 1 << 1,
	OF_INTERVAL = 1 << 2,
	OF_QUANTILE = 1 << 3,
	BY_STEP = 1 << 4, /* scaled by the history's mean step */
	BY_SQUARED_STEP = 1 << 5,
	UNWEIGHTED = 1 << 6, /* it cannot go with --weight */
	ADDS = 1 << 7,       /* it adds amounts, not ratios */
	SCALED = BY_STEP | BY_SQUARED_STEP
};

/* options.c */
extern struct mape_job {
	const char *actual, *forecasts, *weight, *interval, *train, *keys;
	struct picks metrics;
	unsigned traits;      /* the union of those metrics' traits */
	bool using_negatives; /* --abs-actual */
	size_t season;
	struct wide_decimal *quantiles; /* one for each forecast */
	size_t quantile_count;
	double penalty; /* 2/α, for each unit outside the interval */
} job;

INLINE bool
has_trait(unsigned traits)
{
	return (job.traits & traits) != 0;
}

/* Parses the command line into `job`, and returns the files. */
struct words read_options(int argc, char **argv);

/* names.c: whether two headings suggest a forecast and then its actual. */
bool look_swapped(struct text first, struct text second);

/* metrics.c. The table ends with a zeroed row. */
extern const struct metric metrics[MAX_PICKS];

/* history.c: a series' mean step, and the root of its mean squared step. */
struct scale {
	double step, root;
};

/*
 * Reads --train, and sets `scales`. `header` belongs to the table of forecasts,
 * as do the columns `actual_column` and `keys`. The history must have columns
 * of the same names.
 */
void read_history(
    const struct header *header, size_t actual_column, const struct list *keys);

/* Describes the history for the checks. `graph` is that of the forecasts. */
const struct history_ends *history_ends(struct graph *graph);

/* Finds each row's series in the history, or NO_GROUP. */
extern const struct kernel series_kernel;

/* Indexed by series plus one. The first item is for NO_GROUP, and is zero. */
extern struct scale *scales;

INLINE struct scale
scale_of(uint32_t series)
{
	static_assert(NO_GROUP + 1 == 0, "an unknown series gets scales[0]");
	return scales[series + 1];
}

/*
 * rows.c. Each of these gives the actual values, made missing in the rows that
 * lack a second number, a usable divisor or a scale. The result is a mask.
 */
extern const struct kernel paired_kernel, divisors_kernel, scalable_kernel,
    scalable_bounded_kernel;
#define NEGATIVE_DIVISOR 1 /* an index into divisors_kernel's reasons */

/* Has no result, but counts as left out the rows that lack only a scale. */
extern const struct kernel unscaled_kernel;

/*
 * These pass on their first input, but a negative weight, or a LOW above HIGH,
 * makes a bad row.
 */
extern const struct kernel weights_kernel, interval_check_kernel;

/*
 * kernels.c, which has the formulas. A row that is left out gives 0. The first
 * three kernels give ratios, and the rest give wide decimals.
 */
extern const struct kernel ratios_kernel, high_ratios_kernel, symmetric_kernel;
extern const struct kernel errors_kernel, error_sizes_kernel, squares_kernel,
    actual_sizes_kernel, losses_kernel, hits_kernel, scaled_sizes_kernel,
    scaled_squares_kernel, scaled_scores_kernel;

#endif
