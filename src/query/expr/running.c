/* The across-row functions that have no window. */

#include "lib/base/memory.h"
#include "lib/stat/sum.h"
#include "query/expr/builtins.h"

/* A copy of a vector's item that outlasts the frame. Zeroed, it is missing. */
struct kept {
	struct number number;
	struct box *box;
};

struct box {
	struct value value;
	size_t room;

	/*
	 * The copy of the text that this batch's results share, if `batch` is
	 * current.
	 */
	const char *copy;
	uint64_t batch;
	char text[];
};

/* The state of prev(x,n): the latest items, in a ring that grows to n. */
struct delay {
	struct kept *ring;
	uint32_t capacity, next;
};

/* Numbers the calls of run_fill. Only one thread at a time makes them. */
static uint64_t batches = 1;

static NOINLINE void
keep_box(struct kept *kept, const struct value *value)
{
	const size_t len = value->type == TYPE_TEXT ? value->text.len : 0;

	if (kept->box == NULL || kept->box->room < len ||
	    kept->box->room > 2 * len + PADDING) {
		kept->box = reallocate(kept->box, 1, sizeof(struct box) + len);
		kept->box->room = len;
	}
	kept->box->value = *value;
	kept->box->batch = 0;
	if (value->type == TYPE_TEXT)
		kept->box->value.text.data =
		    memcpy(kept->box->text, value->text.data, len);
}

INLINE void
keep(struct kept *kept, const struct vector *from, size_t row)
{
	kept->number = from->numbers[row];
	if (unlikely(kept->number.kind == NUMBER_BOXED))
		keep_box(kept, &from->values[row]);
}

/*
 * A text is copied because the box may change, but only once for all the rows.
 */
static NOINLINE void
put_kept_box(struct call *call, size_t row, struct box *box)
{
	struct value value = box->value;

	if (value.type == TYPE_TEXT) {
		if (box->batch != batches)
			box->copy =
			    arena_keep(&call->frame->arena, value.text).data;
		box->batch = batches;
		value.text.data = box->copy;
	}
	vector_box(call->out, row, &value);
}

INLINE void
put_kept(struct call *call, size_t row, const struct kept *kept)
{
	if (unlikely(kept->number.kind == NUMBER_BOXED))
		put_kept_box(call, row, kept->box);
	else
		call->out->numbers[row] = kept->number;
}

static NOINLINE void
grow_ring(struct delay *delay, size_t rows)
{
	const size_t had = delay->capacity, capacity = MIN(2 * had + 2, rows);

	delay->ring = reallocate(delay->ring, capacity, sizeof(*delay->ring));
	memset(delay->ring + had, 0, (capacity - had) * sizeof(*delay->ring));
	delay->capacity = (uint32_t)capacity;
}

static void
run_delay(struct call *call, size_t rows)
{
	struct delay *const delays =
	    call_states(call, call->node, sizeof(*delays));

	for (size_t i = 0; i < call->count; i++) {
		struct delay *const delay = &delays[call->frame->groups[i]];

		if (delay->next == rows)
			delay->next = 0;
		else if (delay->next == delay->capacity)
			grow_ring(delay, rows);
		put_kept(call, i, &delay->ring[delay->next]);
		keep(&delay->ring[delay->next++], call->arguments[0], i);
	}
}

void
run_prev(struct call *call)
{
	if (call->node->setting.rows > 1) {
		run_delay(call, call->node->setting.rows);
		return;
	}
	struct kept *const kept = call_states(call, call->node, sizeof(*kept));
	const uint32_t *const groups = call->frame->groups;

	for (size_t i = 0; i < call->count; i++) {
		put_kept(call, i, &kept[groups[i]]);
		keep(&kept[groups[i]], call->arguments[0], i);
	}
}

/* ffill keeps the latest value that is not missing, and first the earliest. */
void
run_fill(struct call *call)
{
	const bool latest = call->node->function->variant;
	struct kept *const all = call_states(call, call->node, sizeof(*all));

	batches++;
	for (size_t i = 0; i < call->count; i++) {
		struct kept *const kept = &all[call->frame->groups[i]];

		if ((latest || kept->number.kind == NUMBER_MISSING) &&
		    !is_absent(call->frame, call->arguments[0], i))
			keep(kept, call->arguments[0], i);
		put_kept(call, i, kept);
	}
}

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
