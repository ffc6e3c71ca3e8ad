/*
 * The metrics of mape. Each accumulator's second input is the numbers whose
 * missing ones mark the rows to leave out.
 */

#include "cmd/mape/mape.h"
#include "stat/ratio.h"
#include "stat/sample.h"
#include "stat/sum.h"
#include "summary/accumulators.h"

struct ratio_total {
	struct ratio_sum sum;
	uint64_t rows;
};

static void
add_ratios(struct fold *fold, const struct feed *feed)
{
	const struct feed rows = *feed;
	const uint128 *const ratios = rows.inputs[0]->items;
	const struct number *const used = rows.inputs[1]->items;
	struct ratio_total *const totals = fold->states;

	for (size_t i = 0; i < rows.count; i++) {
		PREFETCH_STATE(totals, &rows, i);
		ratio_add(&totals[rows.ids[i]].sum, ratios[i]);
		totals[rows.ids[i]].rows += used[i].kind != NUMBER_MISSING;
	}
}

static const struct accumulator ratio_totaller = { sizeof(struct ratio_total),
	add_ratios };

static struct value
mean_ratio(const struct outcome *o, int times)
{
	const struct ratio_total *const all = o->states[0],
					*const negative = o->states[1];

	if (all->rows == 0)
		return NO_VALUE;
	ratio_mean(&all->sum, negative != NULL ? &negative->sum : NULL,
	    all->rows, times, o->figure);
	return value_of_figure(o->figure);
}

static struct value
percent_result(const struct outcome *o)
{
	return mean_ratio(o, 100);
}

static struct value
smape_result(const struct outcome *o)
{
	return mean_ratio(o, 200);
}

static struct value
rows_result(const struct outcome *o)
{
	const struct ratio_total *const total = o->states[0];

	return value_of_count(total->rows);
}

static struct value
skipped_result(const struct outcome *o)
{
	const struct ratio_total *const total = o->states[0];
	const uint64_t *const all = o->states[1];

	return value_of_count(*all - total->rows);
}

static void
keep_ratios(struct fold *fold, const struct feed *feed)
{
	const uint128 *const ratios = feed->inputs[0]->items;
	const struct number *const used = feed->inputs[1]->items;
	struct sample *const samples = fold->states;

	for (size_t i = 0; i < feed->count; i++)
		if (used[i].kind != NUMBER_MISSING)
			sample_add_ratio(&samples[feed->ids[i]], ratios[i]);
}

static const struct accumulator ratio_sampler = { sizeof(struct sample),
	keep_ratios };

static struct value
mdape_result(const struct outcome *o)
{
	struct sample *const sample = o->states[0];
	struct ratio_sum both = { 0 };
	uint128 middle[2];

	if (sample->count == 0)
		return NO_VALUE;
	sample_middle_ratios(sample, middle);
	ratio_add(&both, middle[0]);
	ratio_add(&both, middle[1]);
	ratio_mean(&both, NULL, 2, 100, o->figure);
	return value_of_figure(o->figure);
}

struct total {
	struct sum sum;
	uint64_t rows;
};

static void
add_amounts(struct fold *fold, const struct feed *feed)
{
	const struct feed rows = *feed;
	const struct amount *const amounts = rows.inputs[0]->items;
	const struct number *const used = rows.inputs[1]->items;
	struct total *const totals = fold->states;

	for (size_t i = 0; i < rows.count; i++) {
		PREFETCH_STATE(totals, &rows, i);
		sum_add_amount(&totals[rows.ids[i]].sum, amounts[i]);
		totals[rows.ids[i]].rows += used[i].kind != NUMBER_MISSING;
	}
}

static const struct accumulator totaller = { sizeof(struct total),
	add_amounts };

static struct value
mean_result(const struct outcome *o)
{
	const struct total *const total = o->states[0];

	return quotient_result(
	    sum_total(&total->sum), amount_exact(total->rows, 0), o);
}

static struct value
root_mean_result(const struct outcome *o)
{
	const struct value mean = mean_result(o);

	o->figure->root = true;
	return mean;
}

static struct value
wape_result(const struct outcome *o)
{
	const struct total *const errors = o->states[0],
				  *const actuals = o->states[1];

	return quotient_result(sum_total(&errors->sum),
	    amount_multiply(sum_total(&actuals->sum), amount_exact(1, 2)), o);
}

#define RATIOS(term)                            \
	{                                       \
		&ratio_totaller,                \
		{                               \
			&(term), &divisors_term \
		}                               \
	}
#define AMOUNTS(term)                         \
	{                                     \
		&totaller,                    \
		{                             \
			&(term), ROLE(ACTUAL) \
		}                             \
	}

const struct metric metrics[MOST_PICKS] = {
	{ "mape", percent_result, ROUND_HALF_AWAY, BY_ACTUAL,
	    { RATIOS(ratios_term) } },
	{ "mdape", mdape_result, ROUND_HALF_AWAY, BY_ACTUAL,
	    { { &ratio_sampler, { &ratios_term, &divisors_term } } } },
	{ "mpe", percent_result, ROUND_HALF_AWAY, BY_ACTUAL,
	    { RATIOS(ratios_term), RATIOS(high_ratios_term) } },
	{ "smape", smape_result, ROUND_HALF_AWAY, 0,
	    { { &ratio_totaller, { &symmetric_term, ROLE(ACTUAL) } } } },
	{ "wape", wape_result, ROUND_HALF_AWAY, 0,
	    { AMOUNTS(error_sizes_term), AMOUNTS(actual_sizes_term) } },
	{ "mae", mean_result, ROUND_HALF_AWAY, 0,
	    { AMOUNTS(error_sizes_term) } },
	{ "rmse", root_mean_result, ROUND_HALF_AWAY, 0,
	    { AMOUNTS(squares_term) } },
	{ "me", mean_result, ROUND_HALF_AWAY, 0, { AMOUNTS(errors_term) } },
	{ "rows", rows_result, ROUND_NOT, BY_ACTUAL, { RATIOS(ratios_term) } },
	{ "skipped", skipped_result, ROUND_NOT, BY_ACTUAL,
	    { RATIOS(ratios_term), { &row_counter } } },
};
