/* The functions of csvagg: a row in the table below, and its arithmetic. */

#include <math.h>

#include "cmd/csvagg/csvagg.h"
#include "lib/base/memory.h"
#include "lib/stat/pairs.h"
#include "lib/stat/sample.h"
#include "lib/stat/sum.h"
#include "query/agg/accumulators.h"

/* From here on, 15 digits would need an exponent. */
#define LEAST_IN_FULL 1e15

static void
count_filled(struct fold *fold, const struct feed *feed)
{
	uint64_t *const counts = fold->states;

	for (size_t i = 0; i < feed->count; i++)
		counts[feed->ids[i]] +=
		    text_at(feed->inputs[0]->items, i).len > 0;
}

static const struct accumulator filled_counter = { sizeof(uint64_t),
	count_filled };

static void
count_distinct(struct fold *fold, const struct feed *feed)
{
	static struct buffer key;
	uint64_t *const counts = fold->states;

	if (fold->shared == NULL)
		fold->shared = allocate(1, sizeof(struct keyset));
	struct keyset *const seen = fold->shared;

	for (size_t i = 0; i < feed->count; i++) {
		const uint32_t known = seen->count;

		key.len = 0;
		buffer_add_bytes(&key, &feed->ids[i], sizeof(*feed->ids));
		buffer_add_padded(&key, text_at(feed->inputs[0]->items, i));
		if (key.len > sizeof(*feed->ids))
			counts[feed->ids[i]] +=
			    keyset_add(seen, buffer_text(&key),
				keyset_hash(buffer_text(&key))) == known;
	}
}

static const struct accumulator distinct_counter = { sizeof(uint64_t),
	count_distinct };

struct total {
	struct sum sum;
	uint64_t count;
};

static void
add_totals(struct fold *fold, const struct feed *feed)
{
	const struct feed rows = *feed;
	const struct number *const numbers = rows.inputs[0]->items;
	struct total *const totals = fold->states;

	for (size_t i = 0; i < rows.count; i++) {
		PREFETCH_STATE(totals, &rows, i);
		sum_add(&totals[rows.ids[i]].sum, numbers[i]);
		totals[rows.ids[i]].count += numbers[i].kind != NUMBER_MISSING;
	}
}

static const struct accumulator totaller = { sizeof(struct total), add_totals };

static struct value
sum_result(const struct outcome *o)
{
	const struct total *const total = o->states[0];

	return total->count > 0 || o->filled_in ?
	    value_of_wide(sum_total(&total->sum)) :
	    NO_VALUE;
}

static struct value
mean_result(const struct outcome *o)
{
	const struct total *const total = o->states[0];

	return quotient_result(
	    sum_total(&total->sum), wide_exact(total->count, 0), o);
}

/* A zeroed one is missing, as a number and as a date. */
union extreme {
	struct number number;
	struct date date;
};

INLINE void
add_extremes(struct fold *fold, const struct feed rows, int side)
{
	const struct number *const numbers = rows.inputs[0]->items;
	const struct date *const dates = rows.inputs[0]->items;
	const bool dated = rows.inputs[0]->type == TYPE_DATE;
	union extreme *const extremes = fold->states;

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
add_minima(struct fold *fold, const struct feed *feed)
{
	add_extremes(fold, *feed, -1);
}

static void
add_maxima(struct fold *fold, const struct feed *feed)
{
	add_extremes(fold, *feed, 1);
}

static const struct accumulator minimum = { sizeof(union extreme), add_minima };
static const struct accumulator maximum = { sizeof(union extreme), add_maxima };

static struct value
extreme_result(const struct outcome *o)
{
	const union extreme *const e = o->states[0];

	if (o->fold->type == TYPE_DATE)
		return e->date.grain != GRAIN_MISSING ? value_of_date(e->date) :
							NO_VALUE;
	return e->number.kind != NUMBER_MISSING ?
	    value_of_wide(wide_of(e->number)) :
	    NO_VALUE;
}

static void
add_samples(struct fold *fold, const struct feed *feed)
{
	const struct feed rows = *feed;
	const struct number *const numbers = rows.inputs[0]->items;
	struct sample *const samples = fold->states;

	for (size_t i = 0; i < rows.count; i++) {
		PREFETCH_STATE(samples, &rows, i);
		sample_add(&samples[rows.ids[i]], numbers[i]);
	}
}

static const struct accumulator sampler = { sizeof(struct sample),
	add_samples };

static struct value
percentile_result(const struct outcome *o)
{
	struct sample *const sample = o->states[0];

	if (sample->count == 0)
		return NO_VALUE;
	const struct wide_decimal found =
	    sample_percentile(sample, o->parameter);

	if (fabs(wide_to_double(found)) >= LEAST_IN_FULL)
		return value_of_wide(found);
	rational_set(o->rational, found);
	return value_of_rational(o->rational);
}

static void
add_pairs(struct fold *fold, const struct feed *feed)
{
	const struct number *const x = feed->inputs[0]->items;
	const struct number *const y = feed->inputs[1]->items;
	struct pairs *const pairs = fold->states;

	for (size_t i = 0; i < feed->count; i++)
		pairs_add(&pairs[feed->ids[i]], x[i], y[i]);
}

static const struct accumulator pairer = { sizeof(struct pairs), add_pairs };

static struct value
correlation_result(const struct outcome *o)
{
	return pairs_correlation(o->states[0], o->rational) ?
	    value_of_rational(o->rational) :
	    NO_VALUE;
}

static struct value
slope_result(const struct outcome *o)
{
	return pairs_slope(o->states[0], o->rational) ?
	    value_of_rational(o->rational) :
	    NO_VALUE;
}

const struct metric row_count = { "count", count_result, ROUND_NOT, 0,
	{ { &row_counter } } };

/* p90 stands for every percentile. */
const struct metric functions[MOST_FUNCTIONS] = {
	{ "count", count_result, ROUND_NOT, 0,
	    { { &filled_counter, { &texts_term } } } },
	{ "sum", sum_result, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { &totaller, { ROLE(NUMBERS) } } } },
	{ "mean", mean_result, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { &totaller, { ROLE(NUMBERS) } } } },
	{ "min", extreme_result, ROUND_HALF_AWAY, 0,
	    { { &minimum, { &ordered_term } } } },
	{ "max", extreme_result, ROUND_HALF_AWAY, 0,
	    { { &maximum, { &ordered_term } } } },
	{ "sd", sd_result, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { &moments_accumulator, { ROLE(NUMBERS) } } } },
	{ "psd", psd_result, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { &moments_accumulator, { ROLE(NUMBERS) } } } },
	{ "cv", cv_result, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { &moments_accumulator, { ROLE(NUMBERS) } } } },
	{ "median", percentile_result, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { &sampler, { ROLE(NUMBERS) } } } },
	{ "p90", percentile_result, ROUND_HALF_AWAY, TAKES_NUMBERS,
	    { { &sampler, { ROLE(NUMBERS) } } } },
	{ "first", kept_result, ROUND_NOT, GOES_BY_ORDER,
	    { { &first_keeper, { &values_term } } } },
	{ "last", kept_result, ROUND_NOT, GOES_BY_ORDER,
	    { { &last_keeper, { &values_term } } } },
	{ "distinct", count_result, ROUND_NOT, 0,
	    { { &distinct_counter, { &texts_term } } } },
	{ "corr", correlation_result, ROUND_HALF_AWAY, TAKES_PAIRS,
	    { { &pairer, { ROLE(PARTNER), ROLE(NUMBERS) } } } },
	{ "slope", slope_result, ROUND_HALF_AWAY, TAKES_PAIRS,
	    { { &pairer, { ROLE(PARTNER), ROLE(NUMBERS) } } } },
};
