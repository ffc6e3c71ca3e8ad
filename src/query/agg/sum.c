/* Sums, means and products. */

#include "lib/stat/sum.h"
#include "lib/number/format.h"
#include "query/agg/library.h"

struct counted_sum {
	struct sum sum;
	uint64_t count;
};

static void
add_numbers(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct step_input rows = *in;
	const struct number *const numbers = vector_numbers(in->vectors[0]);
	struct counted_sum *const states = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		PREFETCH_STATE(states, &rows, i);
		sum_add(&states[rows.ids[i]].sum, numbers[i]);
		states[rows.ids[i]].count += numbers[i].kind != NUMBER_MISSING;
	}
}

static const struct accumulator sums = { { TYPE_NUMBER },
	sizeof(struct counted_sum), add_numbers, .is_pure = true };

/* A period with no rows sums to 0, but rows with no values have no sum. */
static struct value
final_sum(const struct final_input *in)
{
	const struct counted_sum *const state = in->states[0];

	if (state->count == 0 && !in->filled_in)
		return NO_VALUE;
	return value_of_wide(sum_total(&state->sum));
}

const struct aggregate sum_aggregate = { { &sums }, TYPE_NUMBER, final_sum };

struct value
quotient_value(struct wide_decimal dividend, struct wide_decimal divisor,
    struct rational *room)
{
	if (wide_sign(divisor) == 0)
		return NO_VALUE;
	rational_set(room, dividend);
	rational_divide(room, divisor);
	return value_of_rational(room);
}

static struct value
final_mean(const struct final_input *in)
{
	const struct counted_sum *const state = in->states[0];

	return quotient_value(
	    sum_total(&state->sum), wide_exact(state->count, 0), in->room);
}

const struct aggregate mean_aggregate = { { &sums }, TYPE_NUMBER, final_mean };

/* An expression's results may have up to 38 digits, and all of them count. */
static void
add_computed(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct step_input rows = *in;
	const struct vector values = *in->vectors[0];
	struct counted_sum *const states = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		struct counted_sum *const state = &states[rows.ids[i]];

		PREFETCH_STATE(states, &rows, i);
		if (likely(values.numbers[i].kind == NUMBER_EXACT))
			sum_add(&state->sum, values.numbers[i]);
		else if (values.numbers[i].kind != NUMBER_MISSING)
			sum_add_wide(
			    &state->sum, vector_get(&values, i).number);
		state->count += values.numbers[i].kind != NUMBER_MISSING;
	}
}

static const struct accumulator computed_sums = { { TYPE_MIXED },
	sizeof(struct counted_sum), add_computed, .is_pure = true };

const struct aggregate computed_sum_aggregate = { { &computed_sums },
	TYPE_NUMBER, final_sum };
const struct aggregate computed_mean_aggregate = { { &computed_sums },
	TYPE_NUMBER, final_mean };

static void
multiply_numbers(
    struct accumulator_instance *instance, const struct step_input *in)
{
	const struct number *const numbers = vector_numbers(in->vectors[0]);
	struct value *const states = instance->states;

	for (size_t i = 0; i < in->count; i++) {
		struct value *const state = &states[in->ids[i]];

		if (numbers[i].kind == NUMBER_MISSING)
			continue;
		*state = value_of_wide(state->type == TYPE_NONE ?
			wide_of(numbers[i]) :
			wide_multiply(state->number, wide_of(numbers[i])));
	}
}

static const struct accumulator products = { { TYPE_NUMBER },
	sizeof(struct value), multiply_numbers, .is_pure = true };

static struct value
final_product(const struct final_input *in)
{
	const struct value *const state = in->states[0];

	if (state->type == TYPE_NONE)
		return in->filled_in ? value_of_count(1) : NO_VALUE;
	finite_or_die(wide_to_double(state->number));
	return *state;
}

const struct aggregate product_aggregate = { { &products }, TYPE_NUMBER,
	final_product };
