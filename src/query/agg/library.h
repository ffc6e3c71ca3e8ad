/*
 * The aggregates for summaries that are not series. Each comment starts with
 * the inputs.
 *
 * Rows whose input is missing are left out. Wide decimals and ratios cannot be
 * missing, so they come with a mask: a vector of numbers that is missing in the
 * rows to leave out. In those rows, the other input must be zero.
 */
#ifndef WEIR_AGG_LIBRARY_H
#define WEIR_AGG_LIBRARY_H

#include "query/agg/aggregate.h"

/* count.c */
extern const struct aggregate count_rows_aggregate, /* none */
    count_numbers_aggregate,                        /* numbers */
    count_missing_aggregate, /* numbers: how many are missing */
    count_texts_aggregate;   /* texts */

/* distinct.c. It takes texts. */
extern const struct aggregate count_distinct_aggregate;

/* sum.c. The first three take numbers, and the others an expression's. */
extern const struct aggregate sum_aggregate, mean_aggregate, product_aggregate,
    computed_sum_aggregate, computed_mean_aggregate;

/*
 * Returns the exact quotient, held in the room; missing if the divisor is zero.
 */
struct value quotient_value(struct wide_decimal dividend,
    struct wide_decimal divisor, struct rational *room);

/* mean.c. These may be weighted, and the last three scale by the argument. */
extern const struct aggregate wide_mean_aggregate, /* wide decimals, mask */
    wide_root_mean_aggregate, /* the same: the square root of their mean */
    wide_quotient_aggregate,  /* two such pairs: one sum over the other */
    ratio_mean_aggregate,     /* ratios, mask */
    /* All the ratios and their mask, then those that count as negative. */
    signed_ratio_mean_aggregate;

/* spread.c. The first six take numbers, and their state is a struct moments. */
extern const struct aggregate moments_count_aggregate, moments_mean_aggregate,
    sample_sd_aggregate, population_sd_aggregate, sample_cv_aggregate,
    population_cv_aggregate, correlation_aggregate, /* numbers x, numbers y */
    slope_aggregate;                                /* the same */

/* rank.c */
extern const struct aggregate min_aggregate, /* numbers or dates */
    max_aggregate,                           /* the same */
    computed_min_aggregate, /* an expression's numbers or dates */
    computed_max_aggregate, /* the same */
    percentile_aggregate,   /* numbers: the argument is from 0 to 100 */
    ratio_median_aggregate; /* ratios, mask: scaled by the argument */

/* first_last.c. These take texts, and go by time if the tool binds one. */
extern const struct aggregate first_aggregate, last_aggregate;

#endif
