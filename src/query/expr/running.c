/* The across-row functions that calculate, and have no window. */

#include "lib/stat/sum.h"
#include "query/expr/builtins.h"

void
run_row(struct call *call)
{
	int64_t *const counts = call_states(call, call->node, sizeof(*counts));

	for (size_t i = 0; i < call->count; i++)
		call->out->numbers[i] =
		    number_whole(++counts[call->frame->groups[i]]);
}

struct running_sum {
	struct sum sum;
	bool filled;
};

INLINE void
put_sum(struct call *call, size_t row, const struct running_sum *state)
{
	if (state->filled)
		call_put_wide(call, row, sum_total(&state->sum));
	else
		vector_put_missing(call->out, row);
}

/* Also serves as the gathering pass of total(), which has no output. */
void
run_cumsum(struct call *call)
{
	struct running_sum *const sums =
	    call_states(call, call->node, sizeof(*sums));
	const struct number *const numbers = call->arguments[0]->numbers;

	for (size_t i = 0; i < call->count; i++) {
		struct running_sum *const state = &sums[call->frame->groups[i]];
		struct wide_decimal addend;

		if (likely(is_unboxed(numbers[i]))) {
			sum_add(&state->sum, numbers[i]);
			state->filled = true;
		} else if (call_wide(call, i, 0, &addend)) {
			sum_add_wide(&state->sum, addend);
			state->filled = true;
		}
		if (call->node->function->reach != REACH_GATHER)
			put_sum(call, i, state);
	}
}

/* The argument is the gathering node, whose sums are complete by this phase. */
void
run_total(struct call *call)
{
	const struct running_sum *const sums = call_states(call,
	    node_at(call->frame->program, call->node->arguments[0]),
	    sizeof(*sums));

	for (size_t i = 0; i < call->count; i++)
		put_sum(call, i, &sums[call->frame->groups[i]]);
}

static struct value
reduce(struct call *call, const struct value *pair)
{
	const double alpha = call->node->setting.fraction;

	switch (call->node->function->variant) {
	case REDUCE_PRODUCT:
		return each_multiply(call, pair);
	case REDUCE_EWMA:
		return value_of_real(
		    (1 - alpha) * wide_to_double(pair[0].number) +
		    alpha * wide_to_double(pair[1].number));
	default:
		return each_extreme(call, pair);
	}
}

void
run_running(struct call *call)
{
	struct value *const all = call_states(call, call->node, sizeof(*all));

	for (size_t i = 0; i < call->count; i++) {
		struct value *const state = &all[call->frame->groups[i]];
		struct value pair[2] = { *state };

		if (call_argument(call, i, 0, &pair[1]))
			*state = state->type == TYPE_NONE ? pair[1] :
							    reduce(call, pair);
		if (state->type == TYPE_NUMBER)
			call_put_wide(call, i, state->number);
		else
			vector_put(call->out, i, state);
	}
}

/*
 * diff() and returns(). A return is the change over the earlier value, since
 * subtracting 1 from a quotient would lose digits.
 */
void
run_change(struct call *call)
{
	struct value *const all = call_states(call, call->node, sizeof(*all));
	const bool relative = call->node->function->variant;

	for (size_t i = 0; i < call->count; i++) {
		struct value *const earlier = &all[call->frame->groups[i]];
		struct value pair[2] = { NO_VALUE, *earlier },
			     change = NO_VALUE;

		if (call_argument(call, i, 0, &pair[0])) {
			*earlier = pair[0];
			if (pair[1].type != TYPE_NONE)
				change = each_subtract(call, pair);
		}
		pair[0] = change;
		if (relative && change.type != TYPE_NONE)
			change = each_divide(call, pair);
		if (change.type == TYPE_NUMBER)
			call_put_wide(call, i, change.number);
		else
			vector_put(call->out, i, &change);
	}
}
