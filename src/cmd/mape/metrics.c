/*
 * The metrics of mape. Each accumulator's second input is the numbers whose
 * missing ones mark the rows to leave out.
 */

#include "cmd/mape/mape.h"
#include "lib/number/format.h"
#include "lib/stat/ratio.h"
#include "lib/stat/sample.h"
#include "lib/stat/total.h"
#include "query/agg/accumulators.h"

/* Under --weight, the state of every mean. */
struct weighted {
	struct total terms, weights;
};

INLINE void
add_weighted(struct accumulator_instance *instance,
    const struct step_input *input, bool of_ratios)
{
	const struct step_input rows = *input;
	const uint128 *const ratios = rows.inputs[0]->items;
	const struct wide_decimal *const wide_decimals = rows.inputs[0]->items;
	const struct number *const used = rows.inputs[1]->items;
	const struct number *const weights = rows.extra->items;
	struct weighted *const states = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		struct weighted *const state = &states[rows.ids[i]];

		PREFETCH_STATE(states, &rows, i);
		if (used[i].kind == NUMBER_MISSING)
			continue;
		total_add_times(&state->terms,
		    of_ratios ? ratio_units(ratios[i]) : wide_decimals[i],
		    weights[i]);
		total_add(&state->weights, wide_of(weights[i]));
	}
}

static void
add_weighted_wide(
    struct accumulator_instance *instance, const struct step_input *input)
{
	add_weighted(instance, input, false);
}

static void
add_weighted_ratios(
    struct accumulator_instance *instance, const struct step_input *input)
{
	add_weighted(instance, input, true);
}

static void
add_wide(struct accumulator_instance *instance, const struct step_input *input)
{
	const struct step_input rows = *input;
	const struct wide_decimal *const wide_decimals = rows.inputs[0]->items;
	const struct number *const used = rows.inputs[1]->items;
	struct total *const totals = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		struct total *const total = &totals[rows.ids[i]];

		PREFETCH_STATE(totals, &rows, i);
		total_add(total, wide_decimals[i]);
		total->count += used[i].kind != NUMBER_MISSING;
	}
}

struct ratio_total {
	struct ratio_sum sum;
	uint64_t rows;
};

static void
add_ratios(
    struct accumulator_instance *instance, const struct step_input *input)
{
	const struct step_input rows = *input;
	const uint128 *const ratios = rows.inputs[0]->items;
	const struct number *const used = rows.inputs[1]->items;
	struct ratio_total *const totals = instance->states;

	/* A run of one group's rows is added up in registers. */
	for (size_t i = 0; i < rows.count;) {
		const uint32_t id = rows.ids[i];
		struct ratio_total total = totals[id];

		PREFETCH_STATE(totals, &rows, i);
		do {
			ratio_add(&total.sum, ratios[i]);
			total.rows += used[i].kind != NUMBER_MISSING;
		} while (++i < rows.count && rows.ids[i] == id);
		totals[id] = total;
	}
}

static void
keep_ratios(
    struct accumulator_instance *instance, const struct step_input *input)
{
	const uint128 *const ratios = input->inputs[0]->items;
	const struct number *const used = input->inputs[1]->items;
	struct sample *const samples = instance->states;

	for (size_t i = 0; i < input->count; i++)
		if (used[i].kind != NUMBER_MISSING)
			sample_add_ratio(&samples[input->ids[i]], ratios[i]);
}

static void
count_used(
    struct accumulator_instance *instance, const struct step_input *input)
{
	const struct number *const used = input->inputs[0]->items;
	uint64_t *const counts = instance->states;

	for (size_t i = 0; i < input->count; i++)
		counts[input->ids[i]] += used[i].kind != NUMBER_MISSING;
}

static const struct accumulator wide_weigher = { sizeof(struct weighted),
	add_weighted_wide };
static const struct accumulator ratio_weigher = { sizeof(struct weighted),
	add_weighted_ratios };
static const struct accumulator wide_adder = { sizeof(struct total), add_wide,
	&wide_weigher };
static const struct accumulator ratio_adder = { sizeof(struct ratio_total),
	add_ratios, &ratio_weigher };
static const struct accumulator ratio_keeper = { sizeof(struct sample),
	keep_ratios };
static const struct accumulator use_counter = { sizeof(uint64_t), count_used };

static_assert(offsetof(struct weighted, terms) == 0,
    "a state of amounts is read as a total, with or without weights");

static bool
is_weighted(const struct final_input *o)
{
	return o->instance->extra != NONE;
}

/* Divides the figure by its rows, or by their weights. */
static struct value
per_row(const struct final_input *o)
{
	const struct total *const total = o->states[0];
	const struct weighted *const weighted = o->states[0];
	struct rational rows;

	if (is_weighted(o))
		total_rational(&weighted->weights, &rows);
	else
		rational_set(&rows, wide_exact(total->count, 0));
	return rational_over(o->rational, &rows) ?
	    value_of_rational(o->rational) :
	    NO_VALUE;
}

static struct value
mean_result(const struct final_input *o)
{
	total_rational(o->states[0], o->rational);
	return per_row(o);
}

static struct value
root_mean_result(const struct final_input *o)
{
	const struct value mean = mean_result(o);

	o->rational->root = true;
	return mean;
}

/* A figure that went through doubles, less the digits that could hide a tie. */
static struct value
sure_digits(struct value value)
{
	return value.type == TYPE_NONE ?
	    value :
	    value_of_wide(wide_to_15_digits(
		finite_or_die(rational_to_double(value.rational))));
}

static struct value
scaled_result(const struct final_input *o)
{
	return sure_digits(mean_result(o));
}

static struct value
scaled_root_result(const struct final_input *o)
{
	return sure_digits(root_mean_result(o));
}

static struct value
wape_result(const struct final_input *o)
{
	struct rational actuals;

	total_rational(o->states[0], o->rational);
	total_rational(o->states[1], &actuals);
	rational_multiply(o->rational, wide_exact(100, 0));
	return rational_over(o->rational, &actuals) ?
	    value_of_rational(o->rational) :
	    NO_VALUE;
}

static struct value
weighted_ratio(const struct final_input *o, int times)
{
	total_rational(o->states[0], o->rational);
	if (o->states[1] != NULL) {
		struct rational negative;

		/* Twice, since they are among the first as well. */
		total_rational(o->states[1], &negative);
		rational_multiply(&negative, wide_exact(-2, 0));
		rational_add(o->rational, &negative);
	}
	const struct value mean = per_row(o);

	ratio_from_units(o->rational, times);
	return mean;
}

static struct value
mean_ratio(const struct final_input *o, int times)
{
	const struct ratio_total *const all = o->states[0];
	const struct ratio_total *const negative = o->states[1];

	if (is_weighted(o))
		return weighted_ratio(o, times);
	if (all->rows == 0)
		return NO_VALUE;
	ratio_mean(&all->sum, negative != NULL ? &negative->sum : NULL,
	    all->rows, times, o->rational);
	return value_of_rational(o->rational);
}

static struct value
percent_result(const struct final_input *o)
{
	return mean_ratio(o, 100);
}

static struct value
smape_result(const struct final_input *o)
{
	return mean_ratio(o, 200);
}

static struct value
mdape_result(const struct final_input *o)
{
	struct sample *const sample = o->states[0];
	struct ratio_sum both = { 0 };
	uint128 middle[2];

	if (sample->count == 0)
		return NO_VALUE;
	sample_middle_ratios(sample, middle);
	ratio_add(&both, middle[0]);
	ratio_add(&both, middle[1]);
	ratio_mean(&both, NULL, 2, 100, o->rational);
	return value_of_rational(o->rational);
}

static struct value
skipped_result(const struct final_input *o)
{
	const uint64_t *const used = o->states[0], *const all = o->states[1];

	return value_of_count(*all - *used);
}

const struct metric metrics[MAX_PICKS] = {
	{ "mape", percent_result, ROUND_HALF_AWAY, OF_FORECAST | BY_ACTUAL,
	    { { &ratio_adder, { &ratios_kernel, &divisors_kernel } } } },
	{ "mdape", mdape_result, ROUND_HALF_AWAY,
	    OF_FORECAST | BY_ACTUAL | UNWEIGHTED,
	    { { &ratio_keeper, { &ratios_kernel, &divisors_kernel } } } },
	{ "mpe", percent_result, ROUND_HALF_AWAY, OF_FORECAST | BY_ACTUAL,
	    { { &ratio_adder, { &ratios_kernel, &divisors_kernel } },
		{ &ratio_adder, { &high_ratios_kernel, &divisors_kernel } } } },
	{ "smape", smape_result, ROUND_HALF_AWAY, OF_FORECAST,
	    { { &ratio_adder, { &symmetric_kernel, PARAMETER(ACTUAL) } } } },
	{ "wape", wape_result, ROUND_HALF_AWAY, OF_FORECAST,
	    { { &wide_adder, { &error_sizes_kernel, PARAMETER(ACTUAL) } },
		{ &wide_adder,
		    { &actual_sizes_kernel, PARAMETER(ACTUAL) } } } },
	{ "mae", mean_result, ROUND_HALF_AWAY, OF_FORECAST,
	    { { &wide_adder, { &error_sizes_kernel, PARAMETER(ACTUAL) } } } },
	{ "rmse", root_mean_result, ROUND_HALF_AWAY, OF_FORECAST,
	    { { &wide_adder, { &squares_kernel, PARAMETER(ACTUAL) } } } },
	{ "me", mean_result, ROUND_HALF_AWAY, OF_FORECAST,
	    { { &wide_adder, { &errors_kernel, PARAMETER(ACTUAL) } } } },
	{ "mase", scaled_result, ROUND_HALF_AWAY, OF_FORECAST | BY_STEP,
	    { { &wide_adder, { &scaled_sizes_kernel, &scalable_kernel } } } },
	{ "rmsse", scaled_root_result, ROUND_HALF_AWAY,
	    OF_FORECAST | BY_SQUARED_STEP,
	    { { &wide_adder, { &scaled_squares_kernel, &scalable_kernel } } } },
	{ "pinball", mean_result, ROUND_HALF_AWAY, OF_FORECAST | OF_QUANTILE,
	    { { &wide_adder, { &losses_kernel, PARAMETER(ACTUAL) } } } },
	{ "coverage", mean_result, ROUND_HALF_AWAY, OF_INTERVAL,
	    { { &wide_adder, { &hits_kernel, PARAMETER(BOUNDED) } } } },
	{ "msis", scaled_result, ROUND_HALF_AWAY, OF_INTERVAL | BY_STEP,
	    { { &wide_adder,
		{ &scaled_scores_kernel, &scalable_bounded_kernel } } } },
	{ "rows", count_result, ROUND_NOT, OF_FORECAST | BY_ACTUAL,
	    { { &use_counter, { &divisors_kernel } } } },
	{ "skipped", skipped_result, ROUND_NOT, OF_FORECAST | BY_ACTUAL,
	    { { &use_counter, { &divisors_kernel } }, { &row_counter } } },
	{ "pairs", count_result, ROUND_NOT, OF_FORECAST,
	    { { &use_counter, { PARAMETER(ACTUAL) } } } },
};
