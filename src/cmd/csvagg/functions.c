/* The functions of csvagg: a row in the table below, and its arithmetic. */

#include <math.h>

#include "cmd/csvagg/csvagg.h"
#include "lib/base/memory.h"
#include "lib/stat/pairs.h"
#include "lib/stat/sample.h"
#include "lib/stat/sum.h"
#include "query/agg/accumulators.h"

/* From here on, 15 digits would need an exponent. */
#define MIN_IN_FULL 1e15

static void
count_filled(
    struct accumulator_instance *instance, const struct step_input *input)
{
	uint64_t *const counts = instance->states;

	for (size_t i = 0; i < input->count; i++)
		counts[input->ids[i]] +=
		    text_at(input->inputs[0]->items, i).len > 0;
}

static const struct accumulator filled_counter = { sizeof(uint64_t),
	count_filled };

static void
count_distinct(
    struct accumulator_instance *instance, const struct step_input *input)
{
	static struct buffer key;
	uint64_t *const counts = instance->states;

	if (instance->shared == NULL)
		instance->shared = allocate(1, sizeof(struct keyset));
	struct keyset *const seen = instance->shared;

	for (size_t i = 0; i < input->count; i++) {
		const uint32_t known = seen->count;

		key.len = 0;
		buffer_add_bytes(&key, &input->ids[i], sizeof(*input->ids));
		buffer_add_padded(&key, text_at(input->inputs[0]->items, i));
		if (key.len > sizeof(*input->ids))
			counts[input->ids[i]] +=
			    keyset_add(seen, buffer_text(&key),
				keyset_hash(buffer_text(&key))) == known;
	}
}

static const struct accumulator distinct_counter = { sizeof(uint64_t),
	count_distinct };

struct counted_sum {
	struct sum sum;
	uint64_t count;
};

static void
add_totals(
    struct accumulator_instance *instance, const struct step_input *input)
{
	const struct step_input rows = *input;
	const struct number *const numbers = rows.inputs[0]->items;
	struct counted_sum *const totals = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		PREFETCH_STATE(totals, &rows, i);
		sum_add(&totals[rows.ids[i]].sum, numbers[i]);
		totals[rows.ids[i]].count += numbers[i].kind != NUMBER_MISSING;
	}
}

static const struct accumulator totaller = { sizeof(struct counted_sum),
	add_totals };

static struct value
sum_result(const struct final_input *o)
{
	const struct counted_sum *const total = o->states[0];

	return total->count > 0 || o->filled_in ?
	    value_of_wide(sum_total(&total->sum)) :
	    NO_VALUE;
}

static struct value
mean_result(const struct final_input *o)
{
	const struct counted_sum *const total = o->states[0];

	return quotient_result(
	    sum_total(&total->sum), wide_exact(total->count, 0), o);
}

/* A zeroed one is missing, as a number and as a date. */
union extreme {
	struct number number;
	struct date date;
};

INLINE void
add_extremes(struct accumulator_instance *instance,
    const struct step_input rows, int side)
{
	const struct number *const numbers = rows.inputs[0]->items;
	const struct date *const dates = rows.inputs[0]->items;
	const bool dated = rows.inputs[0]->type == TYPE_DATE;
	union extreme *const extremes = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		union extreme *const e = &extremes[rows.ids[i]];

		PREFETCH_STATE(extremes, &rows, i);
		if (dated) {
			if (dates[i].grain != GRAIN_MISSING &&
			    (e->date.grain == GRAIN_MISSING ||
				date_compare(dates[i], e->date) == side))
				e->date = dates[i];
		} else if (numbers[i].kind != NUMBER_MISSING &&
		    (e->number.kind == NUMBER_MISSING ||
			number_compare(numbers[i], e->number) == side))
			e->number = numbers[i];
	}
}

static void
add_minima(
    struct accumulator_instance *instance, const struct step_input *input)
{
	add_extremes(instance, *input, -1);
}

static void
add_maxima(
    struct accumulator_instance *instance, const struct step_input *input)
{
	add_extremes(instance, *input, 1);
}

static const struct accumulator minimum = { sizeof(union extreme), add_minima };
static const struct accumulator maximum = { sizeof(union extreme), add_maxima };

static struct value
extreme_result(const struct final_input *o)
{
	const union extreme *const e = o->states[0];

	if (o->instance->type == TYPE_DATE)
		return e->date.grain != GRAIN_MISSING ? value_of_date(e->date) :
							NO_VALUE;
	return e->number.kind != NUMBER_MISSING ?
	    value_of_wide(wide_of(e->number)) :
	    NO_VALUE;
}

static void
add_samples(
    struct accumulator_instance *instance, const struct step_input *input)
{
	const struct step_input rows = *input;
	const struct number *const numbers = rows.inputs[0]->items;
	struct sample *const samples = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		PREFETCH_STATE(samples, &rows, i);
		sample_add(&samples[rows.ids[i]], numbers[i]);
	}
}

static const struct accumulator sampler = { sizeof(struct sample),
	add_samples };

static struct value
percentile_result(const struct final_input *o)
{
	struct sample *const sample = o->states[0];

	if (sample->count == 0)
		return NO_VALUE;
	const struct wide_decimal found =
	    sample_percentile(sample, o->parameter);

	if (fabs(wide_to_double(found)) >= MIN_IN_FULL)
		return value_of_wide(found);
	rational_set(o->rational, found);
	return value_of_rational(o->rational);
}

static void
add_pairs(struct accumulator_instance *instance, const struct step_input *input)
{
	const struct number *const x = input->inputs[0]->items;
	const struct number *const y = input->inputs[1]->items;
	struct pairs *const pairs = instance->states;

	for (size_t i = 0; i < input->count; i++)
		pairs_add(&pairs[input->ids[i]], x[i], y[i]);
}

static const struct accumulator pairer = { sizeof(struct pairs), add_pairs };

static struct value
correlation_result(const struct final_input *o)
{
	return pairs_correlation(o->states[0], o->rational) ?
	    value_of_rational(o->rational) :
	    NO_VALUE;
}

static struct value
slope_result(const struct final_input *o)
{
	return pairs_slope(o->states[0], o->rational) ?
	    value_of_rational(o->rational) :
	    NO_VALUE;
}

const struct metric row_count = { "count", count_result, ROUND_NOT, 0,
	{ { &row_counter } } };

/* p90 stands for every percentile. */
const struct metric functions[MAX_FUNCTIONS] = {
	{ "count", count_result, ROUND_NOT, 0,
	    { { &filled_counter, { &texts_kernel } } } },
	{ "sum", sum_result, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { &totaller, { PARAMETER(NUMBERS) } } } },
	{ "mean", mean_result, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { &totaller, { PARAMETER(NUMBERS) } } } },
	{ "min", extreme_result, ROUND_HALF_AWAY, 0,
	    { { &minimum, { &ordered_kernel } } } },
	{ "max", extreme_result, ROUND_HALF_AWAY, 0,
	    { { &maximum, { &ordered_kernel } } } },
	{ "sd", sd_result, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { &moments_accumulator, { PARAMETER(NUMBERS) } } } },
	{ "psd", psd_result, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { &moments_accumulator, { PARAMETER(NUMBERS) } } } },
	{ "cv", cv_result, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { &moments_accumulator, { PARAMETER(NUMBERS) } } } },
	{ "median", percentile_result, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { &sampler, { PARAMETER(NUMBERS) } } } },
	{ "p90", percentile_result, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { &sampler, { PARAMETER(NUMBERS) } } } },
	{ "first", kept_result, ROUND_NOT, GOES_BY_ORDER,
	    { { &first_keeper, { &values_kernel } } } },
	{ "last", kept_result, ROUND_NOT, GOES_BY_ORDER,
	    { { &last_keeper, { &values_kernel } } } },
	{ "distinct", count_result, ROUND_NOT, 0,
	    { { &distinct_counter, { &texts_kernel } } } },
	{ "corr", correlation_result, ROUND_HALF_AWAY, TAKES_PAIRS,
	    { { &pairer, { PARAMETER(PARTNER), PARAMETER(NUMBERS) } } } },
	{ "slope", slope_result, ROUND_HALF_AWAY, TAKES_PAIRS,
	    { { &pairer, { PARAMETER(PARTNER), PARAMETER(NUMBERS) } } } },
};
