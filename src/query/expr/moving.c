/*
 * Moving windows, by the two-stack algorithm, with both stacks in one ring. An
 * entry in the older stack holds the aggregate of itself and the later entries
 * of that stack. The newer stack holds single values, and has one aggregate for
 * them all. When the window starts past the older stack, the newer is converted
 * and joins it. A row costs three combines on average. Nothing is ever
 * subtracted, so a value that has left the window leaves no rounding error.
 *
 * A calendar window's start can move backwards. A month before 28 March 18:00
 * is 28 February 18:00, but a month before 29 March 09:00 is 28 February 09:00.
 * So the ring keeps entries for a while after they have left such a window.
 */

#include "lib/base/memory.h"
#include "lib/stat/drawdown.h"
#include "query/expr/builtins.h"

/*
 * The aggregate of some values. For a deviation, `value` is one of the values,
 * and the mean is kept as an offset from it, so that large values lose no
 * digits. `squares` is the sum of squared differences from the mean. For a
 * drawdown, the bytes of the partial hold a struct falls_within instead. A
 * union or more members would keep a partial out of registers, which doubles
 * the time of every other window.
 */
struct partial {
	struct wide_decimal value;
	double offset, squares;
};

struct falls_within {
	struct number highest, lowest;
	double worst;
};

static_assert(sizeof(struct falls_within) <= sizeof(struct partial),
    "a partial has room for the falls");

static struct partial
pack_falls(struct falls_within falls)
{
	struct partial partial = { 0 };

	memcpy(&partial, &falls, sizeof(falls));
	return partial;
}

static struct falls_within
unpack_falls(struct partial partial)
{
	struct falls_within falls;

	memcpy(&falls, &partial, sizeof(falls));
	return falls;
}

/* A row's number, or its time. */
struct stamp {
	int64_t whole;
	int32_t nanos;
};

/* A packed partial and stamp, since many groups' rings outgrow any cache. */
struct window_entry {
	union {
		int128 digits;
		double real;
	};
	int64_t whole;
	int32_t nanos;
	int16_t scale;
	bool inexact;
	double spread[]; /* the rest of a deviation, or all of a drawdown */
};

static_assert(
    sizeof(struct window_entry) == 32, "two entries fill a cache line");

struct window {
	void *ring;
	uint32_t capacity, first, count;
	uint32_t older; /* how many entries are in the older stack */
	uint32_t start; /* how many are before the window; at most `older` */
	int64_t rows;   /* the group's rows so far, with or without a value */
	struct partial newer; /* the aggregate of the newer stack */
};

/* `kind` is a constant below, so inlining gives each kind its own loop. */

INLINE size_t
entry_size(enum reduction kind)
{
	return sizeof(struct window_entry) +
	    (kind == REDUCE_DEVIATION       ? 2 :
		    kind == REDUCE_DRAWDOWN ? 6 :
					      0) *
	    sizeof(double);
}

INLINE struct window_entry *
entry_at(const struct window *w, size_t index, enum reduction kind)
{
	index += w->first;
	index -= index >= w->capacity ? w->capacity : 0;
	void *const entry = (char *)w->ring + index * entry_size(kind);

	return entry;
}

static struct partial
load_falls(const struct window_entry *entry)
{
	struct partial partial;

	memcpy(&partial, entry->spread, sizeof(partial));
	return partial;
}

static void
store_falls(struct window_entry *entry, struct partial partial)
{
	memcpy(entry->spread, &partial, sizeof(partial));
}

INLINE struct partial
load(const struct window_entry *entry, enum reduction kind)
{
	if (kind == REDUCE_DRAWDOWN)
		return load_falls(entry);
	struct partial partial = { entry->inexact ?
		    wide_real(entry->real) :
		    wide_exact(entry->digits, entry->scale) };

	if (kind == REDUCE_DEVIATION) {
		partial.offset = entry->spread[0];
		partial.squares = entry->spread[1];
	}
	return partial;
}

INLINE void
store(struct window_entry *entry, struct partial partial, enum reduction kind)
{
	if (kind == REDUCE_DRAWDOWN) {
		store_falls(entry, partial);
		return;
	}
	if (partial.value.inexact)
		entry->real = partial.value.real;
	else
		entry->digits = partial.value.digits;
	entry->scale = (int16_t)partial.value.scale;
	entry->inexact = partial.value.inexact;
	if (kind == REDUCE_DEVIATION) {
		entry->spread[0] = partial.offset;
		entry->spread[1] = partial.squares;
	}
}

/* The worst fall lies within one part, or runs from a's top to b's bottom. */
static struct partial
combine_falls(struct partial earlier, struct partial later)
{
	struct falls_within a = unpack_falls(earlier);
	const struct falls_within b = unpack_falls(later);

	a.worst = MAX(a.worst, b.worst);
	if (number_compare(b.lowest, a.highest) < 0) {
		const double across = fall_depth(
		    &(struct basis){ VALUES_ARE_LEVELS }, a.highest, b.lowest);

		a.worst = MAX(a.worst, across);
	}
	if (number_compare(b.highest, a.highest) > 0)
		a.highest = b.highest;
	if (number_compare(b.lowest, a.lowest) < 0)
		a.lowest = b.lowest;
	return pack_falls(a);
}

/* Merges `a`, of m values, with `b`, of n. A deviation uses Chan's formula. */
INLINE struct partial
combine(
    struct partial a, double m, struct partial b, double n, enum reduction kind)
{
	if (kind == REDUCE_SUM)
		return (struct partial){ wide_add(a.value, b.value) };
	if (kind == REDUCE_DRAWDOWN)
		return combine_falls(a, b);
	if (kind != REDUCE_DEVIATION)
		return (wide_compare(b.value, a.value) < 0) ==
			(kind == REDUCE_MIN) ?
		    b :
		    a;
	const double gap = wide_to_double(wide_subtract(b.value, a.value)) +
	    (b.offset - a.offset);
	const double step = gap * n / (m + n);

	return (struct partial){ a.value, a.offset + step,
		a.squares + b.squares + gap * step * m };
}

/*
 * Moves the entries of the newer stack, of which there are some, to the older.
 */
INLINE void
convert_newer(struct window *w, enum reduction kind)
{
	struct partial rest = load(entry_at(w, w->count - 1, kind), kind);

	for (size_t i = w->count - 1; i-- > w->older;) {
		struct window_entry *const entry = entry_at(w, i, kind);

		rest = combine(load(entry, kind), 1, rest,
		    (double)(w->count - 1 - i), kind);
		store(entry, rest, kind);
	}
	for (size_t i = 0; i < w->older; i++) {
		struct window_entry *const entry = entry_at(w, i, kind);

		store(entry,
		    combine(load(entry, kind), (double)(w->older - i), rest,
			w->count - w->older, kind),
		    kind);
	}
	w->older = w->count;
}

INLINE void
drop_oldest(struct window *w, enum reduction kind)
{
	if (unlikely(w->older == 0))
		convert_newer(w, kind);
	w->first = w->first + 1 == w->capacity ? 0 : w->first + 1;
	w->start -= w->start > 0;
	w->older--;
	w->count--;
}

/* The entries from `first` to the ring's old end move to its new end. */
static NOINLINE void
grow_ring(struct window *w, size_t max, size_t size)
{
	const size_t capacity = MIN(2 * (size_t)w->capacity + 2, max);
	const size_t first = w->first + capacity - w->capacity;
	char *const ring = w->ring = reallocate(w->ring, capacity, size);

	if (w->first > 0) {
		memmove(ring + first * size, ring + w->first * size,
		    (capacity - first) * size);
		w->first = (uint32_t)first;
	}
	w->capacity = (uint32_t)capacity;
}

INLINE void
push(struct window *w, struct wide_decimal value, struct stamp stamp,
    enum reduction kind)
{
	struct window_entry *const entry = entry_at(w, w->count, kind);
	struct partial one = { value };

	if (kind == REDUCE_DRAWDOWN)
		one = pack_falls((struct falls_within){
		    number_of_wide(value), number_of_wide(value) });
	store(entry, one, kind);
	entry->whole = stamp.whole;
	entry->nanos = stamp.nanos;
	w->newer = w->count == w->older ?
	    one :
	    combine(w->newer, w->count - w->older, one, 1, kind);
	w->count++;
}

INLINE bool
is_expired(const struct window_entry *entry, struct stamp edge)
{
	return entry->whole < edge.whole ||
	    (entry->whole == edge.whole && entry->nanos <= edge.nanos);
}

/* Returns the latest time that is too old for the window of this row. */
static struct stamp
window_edge(const struct call *call, size_t row)
{
	struct date then;

	if (!date_subtract(frame_date(call->frame, row),
		call->node->setting.duration, &then))
		return (struct stamp){ INT64_MIN / 2, 0 };
	return (struct stamp){ then.seconds, then.nanos };
}

/*
 * Returns how many entries have expired. The answer is usually near the last
 * one, so the search widens from there before it narrows.
 */
static uint32_t
count_expired(const struct window *w, struct stamp edge, enum reduction kind)
{
	uint32_t low = w->start, high = w->start;

	for (uint32_t step = 1;
	     low > 0 && !is_expired(entry_at(w, low - 1, kind), edge);
	     step *= 2)
		low -= MIN(step, low);
	for (uint32_t step = 1;
	     high < w->count && is_expired(entry_at(w, high, kind), edge);
	     step *= 2)
		high += MIN(step, w->count - high);
	while (low < high) {
		const uint32_t middle = low + (high - low) / 2;

		if (is_expired(entry_at(w, middle, kind), edge))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/*
 * Moves the start of a window that is a duration, and returns the row's stamp.
 */
INLINE struct stamp
advance_by_time(
    const struct call *call, size_t row, struct window *w, enum reduction kind)
{
	const struct instant time = call->frame->times[row];
	const struct stamp edge = window_edge(call, row);
	const int64_t retreat = max_retreat(call->node->setting.duration);
	const struct stamp horizon = { edge.whole - retreat, edge.nanos };

	while (w->count > 0 && is_expired(entry_at(w, 0, kind), horizon))
		drop_oldest(w, kind);
	if (retreat > 0 && (w->start = count_expired(w, edge, kind)) > w->older)
		convert_newer(w, kind);
	return (struct stamp){ time.whole,
		(int32_t)(time.fraction / SECOND_NANOS) };
}

INLINE void
put_result(
    struct call *call, size_t row, const struct window *w, enum reduction kind)
{
	const uint32_t count = w->count - w->start;
	struct partial all = w->newer;

	if (w->older > w->start) {
		const struct partial older =
		    load(entry_at(w, w->start, kind), kind);

		all = w->older == w->count ?
		    older :
		    combine(older, w->older - w->start, all,
			w->count - w->older, kind);
	}
	if (kind == REDUCE_DEVIATION)
		all.value = wide_real(sqrt(all.squares / (count - 1)));
	else if (kind == REDUCE_DRAWDOWN)
		all.value = wide_real(unpack_falls(all).worst);
	else if (call->node->function->variant == REDUCE_MEAN)
		all.value =
		    wide_real(wide_divide(all.value, wide_exact(count, 0)));
	call_put_wide(call, row, all.value);
}

INLINE void
move_window(
    struct call *call, size_t row, struct window *w, enum reduction kind)
{
	const struct setting *const setting = &call->node->setting;
	const size_t max = setting->rows > 0 ? setting->rows : UINT32_MAX / 2;
	struct stamp now = { ++w->rows, 0 };
	struct wide_decimal value;

	if (setting->rows == 0)
		now = advance_by_time(call, row, w, kind);
	else if (w->count > 0 &&
	    entry_at(w, 0, kind)->whole + (int64_t)setting->rows <= w->rows)
		drop_oldest(w, kind);
	if (call_wide(call, row, 0, &value)) {
		if (unlikely(w->count - w->start == MAX_WINDOW)) {
			call->row = row;
			call_refuse(call,
			    "has a window of more than %d values; make it shorter",
			    MAX_WINDOW);
		}
		if (kind == REDUCE_DRAWDOWN && wide_sign(value) < 0) {
			call->row = row;
			call_refuse(call,
			    "has a negative level, whose fall has no percentage; for returns, write movdrawdown(cumprod(1+r),w)");
			value = wide_exact(0, 0);
		}
		if (unlikely(w->count == w->capacity))
			grow_ring(w, max, entry_size(kind));
		push(w, value, now, kind);
	}
	if (w->rows < (int64_t)setting->rows ||
	    w->count - w->start <= (kind == REDUCE_DEVIATION))
		vector_put_missing(call->out, row);
	else
		put_result(call, row, w, kind);
}

INLINE void
move_windows(struct call *call, enum reduction kind)
{
	struct window *const windows =
	    call_states(call, call->node, sizeof(*windows));
	const uint32_t *const groups = call->frame->groups;

	for (size_t i = 0, count = call->count; i < count; i++) {
		if (i + 2 * PREFETCH_AHEAD < count) {
			const struct window *const soon =
			    &windows[groups[i + PREFETCH_AHEAD]];

			__builtin_prefetch(
			    &windows[groups[i + 2 * PREFETCH_AHEAD]].ring);
			if (soon->count > 0) {
				__builtin_prefetch(entry_at(soon, 0, kind));
				__builtin_prefetch(entry_at(soon, 1, kind));
			}
		}
		move_window(call, i, &windows[groups[i]], kind);
	}
}

void
run_moving(struct call *call)
{
	switch (call->node->function->variant) {
	case REDUCE_MIN:
		move_windows(call, REDUCE_MIN);
		break;
	case REDUCE_MAX:
		move_windows(call, REDUCE_MAX);
		break;
	case REDUCE_DEVIATION:
		move_windows(call, REDUCE_DEVIATION);
		break;
	case REDUCE_DRAWDOWN:
		move_windows(call, REDUCE_DRAWDOWN);
		break;
	default:
		move_windows(call, REDUCE_SUM);
	}
}
