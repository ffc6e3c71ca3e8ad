/*
 * The across-row functions that pass on an earlier row's value as it was, such
 * as prev() and ffill().
 */

#include <stdlib.h>

#include "lib/base/memory.h"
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

/* The state of prev(x,7d) and asof(x,7d): the recent items, oldest first. */
struct timed_delay {
	struct timed_item {
		struct instant time;
		struct kept kept;
	} * items;
	size_t capacity;
	size_t first, end; /* the items that may still be needed */
	size_t reached;    /* the items before this were old enough last time */
};

/* Numbers the calls that share copies. Only one thread at a time makes them. */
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

/* Sets d->reached past the items that are no later than `then`. */
static void
reach_back(struct timed_delay *d, struct instant then)
{
	size_t low = d->first, high = d->end;

	/* The answer is usually within two items of the last one. */
	if (d->reached > low &&
	    instant_compare(d->items[d->reached - 1].time, then) <= 0)
		low = d->reached;
	if (low + 2 < high && instant_compare(d->items[low + 2].time, then) > 0)
		high = low + 2;
	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (instant_compare(d->items[middle].time, then) <= 0)
			low = middle + 1;
		else
			high = middle;
	}
	d->reached = low;
}

/* Keeps one item from before the horizon, since asof() may need it. */
static void
forget_before(struct timed_delay *d, int64_t horizon)
{
	while (d->first + 1 < d->reached &&
	    d->items[d->first + 1].time.whole < horizon)
		free(d->items[d->first++].kept.box);
	if (d->end < d->capacity || d->first <= d->capacity / 2)
		return;
	memmove(d->items, d->items + d->first,
	    (d->end - d->first) * sizeof(*d->items));
	d->reached -= d->first;
	d->end -= d->first;
	d->first = 0;
}

static void
remember(struct call *call, size_t row, struct timed_delay *d)
{
	if (unlikely(d->end - d->reached == MAX_WINDOW)) {
		call->row = row;
		call_refuse(call,
		    "reaches back over more than %d rows; make it shorter",
		    MAX_WINDOW);
	}
	ENLARGE(d->items, d->capacity, d->end + 1);
	d->items[d->end] = (struct timed_item){ call->frame->times[row] };
	keep(&d->items[d->end++].kept, call->arguments[0], row);
}

/* prev needs a row at just that time. asof takes any earlier filled value. */
static void
run_timed_delay(struct call *call, bool exact)
{
	const struct duration duration = call->node->setting.duration;
	struct timed_delay *const delays =
	    call_states(call, call->node, sizeof(*delays));

	batches++;
	for (size_t i = 0; i < call->count; i++) {
		struct timed_delay *const d = &delays[call->frame->groups[i]];
		struct date then;

		vector_put_missing(call->out, i);
		if (date_subtract(
			frame_date(call->frame, i), duration, &then)) {
			reach_back(d, instant_of_date(then));
			if (d->reached > d->first &&
			    (!exact ||
				instant_compare(d->items[d->reached - 1].time,
				    instant_of_date(then)) == 0))
				put_kept(
				    call, i, &d->items[d->reached - 1].kept);
			forget_before(d, then.seconds - max_retreat(duration));
		}
		if (exact || !is_absent(call->frame, call->arguments[0], i))
			remember(call, i, d);
	}
}

void
run_asof(struct call *call)
{
	run_timed_delay(call, false);
}

void
run_prev(struct call *call)
{
	if (call->node->setting.duration.count > 0) {
		run_timed_delay(call, true);
		return;
	}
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
