/* The sum and the mean of a column's numbers. */

#include "lib/stat/sum.h"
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
	sizeof(struct counted_sum), add_numbers };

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
