/* The parts of mape. */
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
	BY_ACTUAL = 1 << 0, /* on the rows whose actual can divide */
	OF_FORECAST = 1 << 1,
	OF_INTERVAL = 1 << 2,
	OF_QUANTILE = 1 << 3,
	BY_STEP = 1 << 4, /* scaled by the history's mean step */
	BY_SQUARED_STEP = 1 << 5,
	UNWEIGHTED = 1 << 6,
	SCALED = BY_STEP | BY_SQUARED_STEP
};

/* options.c */
extern struct mape_job {
	const char *actual, *forecasts, *weight, *interval, *train, *keys;
	struct picks metrics;
	unsigned traits; /* of them all */
	bool using_negatives;
	size_t season;
	struct wide_decimal *quantiles;
	size_t quantile_count;
	double penalty; /* 2/α, for each unit outside the interval */
} job;

INLINE bool
has_trait(unsigned traits)
{
	return (job.traits & traits) != 0;
}

/* Returns the files. */
struct words read_options(int argc, char **argv);

/* names.c: whether two headings suggest a forecast and then its actual. */
bool look_swapped(struct text first, struct text second);

/* metrics.c. The table ends with a zeroed row. */
extern const struct metric metrics[MAX_PICKS];

/* history.c: a series' mean step, and the root of its mean squared step. */
struct scale {
	double step, root;
};

/* Reads --train, by the names that these have in the table of forecasts. */
void read_history(
    const struct header *, size_t actual, const struct list *keys);

/* Finds each row's series in the history, or NO_GROUP. */
extern const struct kernel series_kernel;

/* By series. The item for NO_GROUP comes first, and is zero. */
extern struct scale *scales;

INLINE struct scale
scale_of(uint32_t series)
{
	static_assert(NO_GROUP + 1 == 0, "an unknown series gets scales[0]");
	return scales[series + 1];
}

/* rows.c: which rows count. These are numbers, missing where a row does not. */
extern const struct kernel paired_kernel, divisors_kernel, scalable_kernel,
    scalable_bounded_kernel;
#define NEGATIVE_DIVISOR 1 /* among the reasons of divisors_kernel */

/* Has no result, but counts as left out the rows that lack only a scale. */
extern const struct kernel unscaled_kernel;

/* These refuse rows: a negative weight, and LOW above HIGH. */
extern const struct kernel weights_kernel, interval_check_kernel;

/* terms.c: the arithmetic on each row. One that is left out gives 0. */

/* Ratios: of the error to the actual; those that were too high; and sMAPE's. */
extern const struct kernel ratios_kernel, high_ratios_kernel, symmetric_kernel;

/* Amounts. */
extern const struct kernel errors_kernel, error_sizes_kernel, squares_kernel,
    actual_sizes_kernel, losses_kernel, hits_kernel, scaled_sizes_kernel,
    scaled_squares_kernel, scaled_scores_kernel;

#endif
