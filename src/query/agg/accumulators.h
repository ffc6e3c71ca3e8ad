/* The accumulators and results that several tools have in common. */
#ifndef WEIR_AGG_ACCUMULATORS_H
#define WEIR_AGG_ACCUMULATORS_H

#include "query/agg/metric.h"

/* Of the rows, as a uint64_t. */
extern const struct accumulator row_counter;

/* Of numbers, as a struct moments. */
extern const struct accumulator moments_accumulator;

/* For any state that is a uint64_t. */
struct value count_result(const struct final_input *);

/* Missing if the divisor is zero. */
struct value quotient_result(struct wide_decimal, struct wide_decimal divisor,
    const struct final_input *);

/* For moments: the deviation and the CV of a sample, and of a population. */
struct value sd_result(const struct final_input *);
struct value psd_result(const struct final_input *);
struct value sample_cv_result(const struct final_input *);
struct value cv_result(const struct final_input *);

#endif
