/* Means of what kernels compute, with or without weights. */

#include "lib/stat/ratio.h"
#include "lib/stat/total.h"
#include "query/agg/library.h"

/* The state of both weighted accumulators. */
struct weighted_total {
	struct total terms, weights;
};

static_assert(offsetof(struct weighted_total, terms) == 0,
    "a weighted state can be read as the total of its terms");

struct counted_ratio_sum {
	struct ratio_sum sum;
	uint64_t count;
};

INLINE void
add_weighted(struct accumulator_instance *instance, const struct step_input *in,
    bool of_ratios)
{
	const struct step_input rows = *in;
	const struct vector terms = *in->vectors[0];
	const struct number *const mask = vector_numbers(in->vectors[1]);
	const struct number *const weights = vector_numbers(in->vectors[2]);
	struct weighted_total *const states = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		struct weighted_total *const state = &states[rows.ids[i]];

		PREFETCH_STATE(states, &rows, i);
		if (mask[i].kind == NUMBER_MISSING)
			continue;
		total_add_times(&state->terms,
		    of_ratios ? ratio_units(vector_ratios(&terms)[i]) :
				vector_wides(&terms)[i],
		    weights[i]);
		total_add(&state->weights, wide_of(weights[i]));
	}
}

static void
add_weighted_wides(
    struct accumulator_instance *instance, const struct step_input *in)
{
	add_weighted(instance, in, false);
}

static void
add_weighted_ratios(
    struct accumulator_instance *instance, const struct step_input *in)
{
	add_weighted(instance, in, true);
}

static void
add_wides(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct step_input rows = *in;
	const struct wide_decimal *const wides = vector_wides(in->vectors[0]);
	const struct number *const mask = vector_numbers(in->vectors[1]);
	struct total *const states = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		struct total *const state = &states[rows.ids[i]];

		PREFETCH_STATE(states, &rows, i);
		total_add(state, wides[i]);
		state->count += mask[i].kind != NUMBER_MISSING;
	}
}

static void
add_ratios(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct step_input rows = *in;
	const uint128 *const ratios = vector_ratios(in->vectors[0]);
	const struct number *const mask = vector_numbers(in->vectors[1]);
	struct counted_ratio_sum *const states = instance->states;

	/* A run of one group's rows is added up in registers. */
	for (size_t i = 0; i < rows.count;) {
		const uint32_t id = rows.ids[i];
		struct counted_ratio_sum state = states[id];

		PREFETCH_STATE(states, &rows, i);
		do {
			ratio_add(&state.sum, ratios[i]);
			state.count += mask[i].kind != NUMBER_MISSING;
		} while (++i < rows.count && rows.ids[i] == id);
		states[id] = state;
	}
}

static const struct accumulator weighted_wide_sums = { { TYPE_WIDE, TYPE_NUMBER,
							   TYPE_NUMBER },
	sizeof(struct weighted_total), add_weighted_wides, .is_pure = true };
static const struct accumulator weighted_ratio_sums = {
	{ TYPE_RATIO, TYPE_NUMBER, TYPE_NUMBER }, sizeof(struct weighted_total),
	add_weighted_ratios, .is_pure = true
};
static const struct accumulator wide_sums = { { TYPE_WIDE, TYPE_NUMBER },
	sizeof(struct total), add_wides, .is_pure = true,
	.weighted = &weighted_wide_sums };
static const struct accumulator ratio_sums = { { TYPE_RATIO, TYPE_NUMBER },
	sizeof(struct counted_ratio_sum), add_ratios, .is_pure = true,
	.weighted = &weighted_ratio_sums };

/* Divides the room by the number of rows, or by the sum of their weights. */
static struct value
divide_by_rows(const struct final_input *in)
{
	const struct total *const total = in->states[0];
	const struct weighted_total *const weighted = in->states[0];
	struct rational rows;

	if (in->weighted)
		total_rational(&weighted->weights, &rows);
	else
		rational_set(&rows, wide_exact(total->count, 0));
	return rational_divide_rational(in->room, &rows) ?
	    value_of_rational(in->room) :
	    NO_VALUE;
}

static struct value
final_mean(const struct final_input *in)
{
	total_rational(in->states[0], in->room);
	return divide_by_rows(in);
}

static struct value
final_root_mean(const struct final_input *in)
{
	const struct value mean = final_mean(in);

	in->room->root = true;
	return mean;
}

static struct value
final_quotient(const struct final_input *in)
{
	struct rational divisor;

	total_rational(in->states[0], in->room);
	total_rational(in->states[1], &divisor);
	rational_multiply(in->room, wide_of(in->argument));
	return rational_divide_rational(in->room, &divisor) ?
	    value_of_rational(in->room) :
	    NO_VALUE;
}

static struct value
final_weighted_ratio_mean(const struct final_input *in)
{
	total_rational(in->states[0], in->room);
	if (in->states[1] != NULL) {
		struct rational negative;

		/*
		 * They are taken away twice, since the first sum has them too.
		 */
		total_rational(in->states[1], &negative);
		rational_multiply(&negative, wide_exact(-2, 0));
		rational_add(in->room, &negative);
	}
	const struct value mean = divide_by_rows(in);

	ratio_from_units(in->room, (int)in->argument.digits);
	return mean;
}

static struct value
final_ratio_mean(const struct final_input *in)
{
	const struct counted_ratio_sum *const all = in->states[0];
	const struct counted_ratio_sum *const negative = in->states[1];

	if (in->weighted)
		return final_weighted_ratio_mean(in);
	if (all->count == 0)
		return NO_VALUE;
	ratio_mean(&all->sum, negative != NULL ? &negative->sum : NULL,
	    all->count, (int)in->argument.digits, in->room);
	return value_of_rational(in->room);
}

const struct aggregate wide_mean_aggregate = { { &wide_sums }, TYPE_NUMBER,
	final_mean };
const struct aggregate wide_root_mean_aggregate = { { &wide_sums }, TYPE_NUMBER,
	final_root_mean };
const struct aggregate wide_quotient_aggregate = { { &wide_sums, &wide_sums },
	TYPE_NUMBER, final_quotient };
const struct aggregate ratio_mean_aggregate = { { &ratio_sums }, TYPE_NUMBER,
	final_ratio_mean };
const struct aggregate signed_ratio_mean_aggregate = {
	{ &ratio_sums, &ratio_sums }, TYPE_NUMBER, final_ratio_mean
};
