/* The points stay where they are, and only their indices are sorted. */

#include <stdlib.h>

#include "engine/output/progress.h"
#include "engine/tool.h"
#include "lib/base/memory.h"
#include "lib/base/parallel.h"
#include "query/series/point_table.h"

/* A page is large enough for huge pages. Its unused part takes no memory. */
#define PAGE_POINTS ((size_t)1 << 18)

#define DIGIT_BITS 11
#define MAX_INSERTION 48
#define POINTS_WORTH_THREADS 100000

/* The bytes of a point are its time, its payload and then its series. */
INLINE size_t
point_size(const struct point_table *t)
{
	return sizeof(struct instant) + t->payload_size + sizeof(uint32_t);
}

INLINE char *
point_at(const struct point_table *t, size_t index)
{
	return t->pages[index / PAGE_POINTS] +
	    index % PAGE_POINTS * point_size(t);
}

INLINE struct instant
time_at(const struct point_table *t, size_t index)
{
	struct instant time;

	memcpy(&time, point_at(t, index), sizeof(time));
	return time;
}

INLINE uint32_t
series_at(const struct point_table *t, size_t index)
{
	return load32(point_at(t, index) + point_size(t) - sizeof(uint32_t));
}

/* Payloads are a few words long, so a loop beats a call to memcpy. */
INLINE void
copy_words(char *to, const char *from, size_t size)
{
	for (size_t at = 0; at < size; at += sizeof(uint64_t))
		memcpy(to + at, from + at, sizeof(uint64_t));
}

struct keyed_index {
	uint64_t key;
	uint32_t index;
};

size_t
point_table_bytes(const struct point_table *t)
{
	return t->count * (point_size(t) + sizeof(uint32_t));
}

/* Each thread sorts one series at a time, in two arrays of keyed indices. */
static bool
has_room(const struct point_table *t, size_t more)
{
	const size_t count = t->count + more;
	const size_t sorted_at_once =
	    MIN(count, (t->largest_size + more) * MAX_PARALLEL_PARTS);

	return count < UINT32_MAX &&
	    count * (point_size(t) + sizeof(uint32_t)) +
		2 * sorted_at_once * sizeof(struct keyed_index) <=
	    t->memory;
}

bool
point_table_add(struct point_table *t, const struct points *points)
{
	const size_t size = t->payload_size;
	const char *const payloads = points->payloads;

	if (!has_room(t, points->count))
		return false;
	for (size_t i = 0; i < points->count; i++, t->count++) {
		const uint32_t series = points->series[i];

		if (unlikely(t->count % PAGE_POINTS == 0)) {
			ENLARGE(t->pages, t->page_capacity,
			    t->count / PAGE_POINTS + 1);
			t->pages[t->count / PAGE_POINTS] = reallocate(NULL,
			    MIN(PAGE_POINTS, t->memory / point_size(t)),
			    point_size(t));
		}
		char *const to = point_at(t, t->count);

		memcpy(to, &points->times[i], sizeof(struct instant));
		copy_words(
		    to + sizeof(struct instant), payloads + i * size, size);
		memcpy(to + sizeof(struct instant) + size, &series,
		    sizeof(series));
		if (unlikely(series >= t->series_capacity))
			ENLARGE(
			    t->sizes, t->series_capacity, series + (size_t)1);
		t->sizes[series]++;
		t->largest_size = MAX(t->largest_size, t->sizes[series]);
	}
	return true;
}

static void
insertion_sort(struct keyed_index *items, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		const struct keyed_index moving = items[i];
		size_t j = i;

		for (; j > 0 && items[j - 1].key > moving.key; j--)
			items[j] = items[j - 1];
		items[j] = moving;
	}
}

/* A stable radix sort, on only those bits in which the keys differ. */
static struct keyed_index *
sort_keys(struct keyed_index *items, struct keyed_index *spare, size_t count)
{
	const uint64_t mask = (1U << DIGIT_BITS) - 1;
	uint64_t differing = 0;

	if (count <= MAX_INSERTION) {
		insertion_sort(items, count);
		return items;
	}
	for (size_t i = 0; i < count; i++)
		differing |= items[i].key ^ items[0].key;
	while (differing != 0) {
		const int shift = __builtin_ctzll(differing);
		struct keyed_index *const sorted = spare;
		uint32_t starts[(1 << DIGIT_BITS) + 1] = { 0 };

		for (size_t i = 0; i < count; i++)
			starts[(items[i].key >> shift & mask) + 1]++;
		for (size_t digit = 0; digit < mask; digit++)
			starts[digit + 1] += starts[digit];
		for (size_t i = 0; i < count; i++)
			sorted[starts[items[i].key >> shift & mask]++] =
			    items[i];
		spare = items;
		items = sorted;
		differing &= ~(mask << shift);
		if (count > POINTS_WORTH_THREADS)
			progress_sorting();
	}
	return items;
}

/* Sorts the indices by the fractions of their times, or by the whole parts. */
static void
sort_by(const struct point_table *t, uint32_t *indices, size_t count,
    struct buffer *room, bool fractions)
{
	struct keyed_index *items =
	    buffer_array(room, 2 * count, sizeof(*items));

	for (size_t i = 0; i < count; i++) {
		const struct instant time = time_at(t, indices[i]);

		items[i] = (struct keyed_index){ fractions ?
			    time.fraction :
			    (uint64_t)time.whole ^ UINT64_C(1) << 63,
			indices[i] };
	}
	items = sort_keys(items, items + count, count);
	for (size_t i = 0; i < count; i++)
		indices[i] = items[i].index;
}

static void
sort_series(const struct point_table *t, uint32_t *indices, size_t count,
    struct buffer *room)
{
	struct instant last = time_at(t, indices[0]);
	bool in_order = true, has_fractions = last.fraction != 0;

	for (size_t i = 1; i < count; i++) {
		const struct instant time = time_at(t, indices[i]);

		__builtin_prefetch(point_at(
		    t, indices[MIN(i + 2 * PREFETCH_AHEAD, count - 1)]));
		in_order &= instant_compare(last, time) <= 0;
		has_fractions |= time.fraction != 0;
		last = time;
	}
	if (!in_order && has_fractions)
		sort_by(t, indices, count, room, true);
	if (!in_order)
		sort_by(t, indices, count, room, false);
}

struct table_sorting {
	const struct point_table *table;
	uint32_t *order; /* the indices, one series after another */
	size_t parts;
};

/* Sorts the series that start within one thread's share of the points. */
static void
sort_share(void *sorting, size_t part)
{
	const struct table_sorting *const s = sorting;
	const struct point_table *const t = s->table;
	const size_t share = t->count / s->parts + 1;
	struct buffer room = { 0 };

	for (size_t series = 0, start = 0; series < t->series_capacity;
	     start += t->sizes[series++])
		if (start / share == part && t->sizes[series] > 1) {
			sort_series(
			    t, s->order + start, t->sizes[series], &room);
			if (t->sizes[series] > POINTS_AT_ONCE)
				progress_sorting();
		}
	buffer_free(&room);
}

/* `order` is NULL for the order of arrival, in which pages are freed early. */
static void
hand_on(struct point_table *t, const uint32_t *order, point_consumer *consume,
    void *context)
{
	const size_t size = t->payload_size;
	char *const payloads = allocate(POINTS_AT_ONCE * size + PADDING, 1);
	struct instant times[POINTS_AT_ONCE];
	uint32_t series[POINTS_AT_ONCE];
	size_t freed = 0;

	for (size_t first = 0; first < t->count; first += POINTS_AT_ONCE) {
		const size_t count = MIN(t->count - first, POINTS_AT_ONCE);

		for (size_t i = 0, at = first; i < count; i++, at++) {
			const size_t index = order != NULL ? order[at] : at;

			if (order != NULL &&
			    at + 4 * PREFETCH_AHEAD < t->count) {
				const char *const soon =
				    point_at(t, order[at + 4 * PREFETCH_AHEAD]);

				__builtin_prefetch(soon);
				__builtin_prefetch(soon + point_size(t) - 1);
			}
			times[i] = time_at(t, index);
			series[i] = series_at(t, index);
			copy_words(payloads + i * size,
			    point_at(t, index) + sizeof(struct instant), size);
		}
		if (order == NULL && freed < first / PAGE_POINTS)
			free(t->pages[freed++]);
		progress_sorting();
		consume(context,
		    &(struct points){ count, series, times, payloads });
	}
	while (freed * PAGE_POINTS < t->count)
		free(t->pages[freed++]);
	free(t->pages);
	free(t->sizes);
	free(payloads);
	*t = (struct point_table){ size, t->memory, t->ties_reversed };
}

void
point_table_drain(struct point_table *t, point_consumer *consume, void *context)
{
	hand_on(t, NULL, consume, context);
}

void
point_table_sort(struct point_table *t, point_consumer *consume, void *context)
{
	uint32_t *const next = allocate(t->series_capacity + 1, sizeof(*next));
	struct table_sorting s = { t, allocate(t->count, sizeof(*s.order)),
		t->count < POINTS_WORTH_THREADS ?
		    1 :
		    MIN(usable_threads(), MAX_PARALLEL_PARTS) };

	for (size_t series = 0; series < t->series_capacity; series++)
		next[series + 1] = next[series] + t->sizes[series];
	for (size_t i = 0; i < t->count; i++) {
		const size_t index = t->ties_reversed ? t->count - 1 - i : i;

		s.order[next[series_at(t, index)]++] = (uint32_t)index;
	}
	free(next);
	in_parallel(s.parts, sort_share, &s);
	hand_on(t, s.order, consume, context);
	free(s.order);
}
