/* Points to sort records, and back. */

#include <stdlib.h>

#include "lib/base/memory.h"
#include "query/series/sort.h"

#define HAS_FRACTION (UINT64_C(1) << 63)
#define MAX_GATHERED_BYTES (256 << 10)

/* Points on their way out of the sorter. */
struct gathering {
	uint32_t series[POINTS_AT_ONCE];
	struct instant times[POINTS_AT_ONCE];
	struct text texts[POINTS_AT_ONCE];
	struct buffer payloads;
	size_t count;
};

void
point_sorter_init(struct point_sorter *s, size_t payload_size,
    bool several_series, bool ties_reversed, const struct digester *digester,
    size_t memory)
{
	*s = (struct point_sorter){ payload_size, several_series, ties_reversed,
		.table = { payload_size, memory, ties_reversed },
		.table_is_full = payload_size == 0 };
	sorter_init(&s->sorter, memory, 1, 0);
	digests_init(
	    &s->digests, ties_reversed ? NULL : digester, payload_size, memory);
}

void
point_sorter_limit(struct point_sorter *s, size_t memory)
{
	s->digests.memory = s->table.memory = s->sorter.memory = memory;
}

/*
 * A key is the series and the time. To reverse ties, it ends with the point's
 * arrival number, inverted. Parts that are nearly always zero are left out, to
 * keep spills small.
 */
static void
add_key(struct point_sorter *s, uint32_t series, struct instant time)
{
	struct buffer *const out = &s->records;

	if (s->several_series) {
		series = __builtin_bswap32(series);
		buffer_add_bytes(out, &series, sizeof(series));
	}
	key_add_signed(out, time.whole);
	if (time.fraction != 0)
		key_add_word(out, time.fraction | HAS_FRACTION);
	else
		buffer_add_byte(out, '\0');
	if (s->ties_reversed)
		key_add_word(out, ~s->arrivals++);
}

static void
add_records(void *sorter, const struct points *points)
{
	struct point_sorter *const s = sorter;
	struct buffer *const out = &s->records;

	out->len = 0;
	for (size_t i = 0; i < points->count; i++) {
		const size_t start = record_begin(out);

		add_key(s, points->series[i], points->times[i]);
		record_end_key(out, start);
		buffer_add_byte(out, (char)points->times[i].grain);
		buffer_add_padded(
		    out, point_payload(points, s->payload_size, i));
		record_end(out, start);
	}
	sorter_add(&s->sorter, buffer_text(out));
}

static void
add_undigested(void *sorter, const struct points *points)
{
	struct point_sorter *const s = sorter;

	if (!s->table_is_full && !point_table_add(&s->table, points)) {
		s->table_is_full = true;
		point_table_drain(&s->table, add_records, s);
	}
	if (s->table_is_full)
		add_records(s, points);
}

void
point_sorter_add(void *sorter, const struct points *points)
{
	struct point_sorter *const s = sorter;
	size_t done = 0;

	if (s->digests.digester != NULL &&
	    (done = digests_add(&s->digests, points)) < points->count)
		digests_expand(&s->digests, add_undigested, s);
	for (; done < points->count; done += POINTS_AT_ONCE) {
		const struct points some =
		    points_slice(points, s->payload_size, done, POINTS_AT_ONCE);

		add_undigested(s, &some);
	}
}

static void
gather(struct gathering *g, const struct point_sorter *s, const char *record)
{
	const struct text payload = record_payload(record);
	const char *key = record_key(record).data;

	g->series[g->count] =
	    s->several_series ? __builtin_bswap32(load32(key)) : 0;
	key += s->several_series ? sizeof(uint32_t) : 0;
	g->times[g->count] =
	    instant_at(key_signed(key), key[8] != '\0' ? key_word(key + 8) : 0,
		(unsigned char)payload.data[0]);
	g->texts[g->count++].len = payload.len - 1;
	buffer_add_padded(&g->payloads, text_after(payload, 1));
}

static void
hand_on(
    struct gathering *g, size_t size, point_consumer *consume, void *context)
{
	struct points points = { g->count, g->series, g->times,
		g->payloads.data };

	if (size == 0) {
		buffer_point_texts(&g->payloads, g->texts, g->count);
		points.payloads = g->texts;
	}
	if (g->count > 0)
		consume(context, &points);
	g->count = g->payloads.len = 0;
}

void
point_sorter_finish(
    struct point_sorter *s, point_consumer *consume, void *context)
{
	struct gathering *const g = allocate(1, sizeof(*g));

	if (s->digests.digester != NULL)
		digests_expand(&s->digests, add_undigested, s);
	if (s->table.count > 0)
		point_table_sort(&s->table, consume, context);
	for (const char *record; (record = sorter_next(&s->sorter)) != NULL;) {
		gather(g, s, record);
		if (g->count == POINTS_AT_ONCE ||
		    g->payloads.len >= MAX_GATHERED_BYTES)
			hand_on(g, s->payload_size, consume, context);
	}
	hand_on(g, s->payload_size, consume, context);
	buffer_free(&g->payloads);
	free(g);
	buffer_free(&s->records);
	sorter_free(&s->sorter);
}
