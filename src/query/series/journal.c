/*
 * The journal stores points by frame-of-reference encoding. A page is a
 * sequence of chunks, and a chunk is its size, its count of points, and its
 * planes. A plane holds the same word of every point: a width, the first
 * point's word, and then each word's distance from that in `width` bytes. Equal
 * words have a width of 0.
 */

#include <stdlib.h>
#include <unistd.h>

#include "engine/sort/temporary.h"
#include "lib/base/io.h"
#include "lib/base/memory.h"
#include "lib/base/record.h"
#include "query/series/journal.h"

#define PAGE_BYTES (512 << 10)
#define HALF_RANGE (UINT64_C(1) << 31)

static_assert(
    sizeof(struct instant) == 16, "an instant is packed as two words");

struct page {
	char *bytes; /* NULL if it is on disk */
	off_t offset;
	size_t len;
};

/* Room for the points of one unpacked chunk. */
struct chunk {
	uint64_t series[POINTS_AT_ONCE];
	uint32_t ids[POINTS_AT_ONCE];
	struct instant times[POINTS_AT_ONCE];
	struct text texts[POINTS_AT_ONCE];
	struct buffer payloads;
};

static void
pack_plane(
    struct buffer *out, const void *first_word, size_t stride, size_t count)
{
	const char *const words = first_word;
	const uint64_t first = load64(words);
	uint64_t differing = 0, reach = 0;

	for (size_t i = 0; i < count; i++) {
		const uint64_t distance = load64(words + i * stride) - first;

		differing |= distance;
		reach |= distance + HALF_RANGE;
	}
	const size_t width = differing == 0 ? 0 : reach <= UINT32_MAX ? 4 : 8;

	buffer_add_byte(out, (char)width);
	buffer_add_bytes(out, &first, sizeof(first));
	char *const to = buffer_room(out, count * width);

	for (size_t i = 0; width > 0 && i < count; i++) {
		const uint64_t distance =
		    load64(words + i * stride) - first + HALF_RANGE;

		memcpy(to + i * width, &distance, sizeof(distance));
	}
	out->len += count * width;
}

/* Returns what follows the plane. A negative stride reverses it. */
static const char *
unpack_plane(
    const char *plane, void *first_word, ptrdiff_t stride, size_t count)
{
	const size_t width = (size_t)plane[0];
	const uint64_t mask = width == 8 ? UINT64_MAX :
	    width == 4                   ? UINT32_MAX :
					   0;
	const uint64_t base = load64(plane + 1) - (width > 0 ? HALF_RANGE : 0);
	char *to = first_word;

	plane += 1 + sizeof(base);
	if (stride < 0)
		to -= stride * (ptrdiff_t)(count - 1);
	for (size_t i = 0; i < count; i++) {
		const uint64_t word = base + (load64(plane + i * width) & mask);

		memcpy(to + stride * (ptrdiff_t)i, &word, sizeof(word));
	}
	return plane + count * width;
}

static void
pack_items(struct buffer *out, const void *items, size_t size, size_t count)
{
	const char *const bytes = items;

	for (size_t at = 0; at < size; at += sizeof(uint64_t))
		pack_plane(out, bytes + at, size, count);
}

static const char *
unpack_items(
    const char *from, void *items, size_t size, size_t count, bool backward)
{
	char *const bytes = items;

	for (size_t at = 0; at < size; at += sizeof(uint64_t))
		from = unpack_plane(from, bytes + at,
		    backward ? -(ptrdiff_t)size : (ptrdiff_t)size, count);
	return from;
}

static void
pack_chunk(struct buffer *out, const struct points *points, size_t size)
{
	const size_t start = out->len, count = points->count;
	uint64_t head[2] = { 0, count }, words[POINTS_AT_ONCE] = { 0 };

	buffer_add_bytes(out, head, sizeof(head));
	for (size_t i = 0; i < count; i++)
		words[i] = points->series[i];
	pack_items(out, words, sizeof(*words), count);
	pack_items(out, points->times, sizeof(*points->times), count);
	pack_items(out, points->payloads, size, count);
	for (size_t i = 0; size == 0 && i < count; i++) {
		const size_t part = part_begin(out);

		buffer_add_padded(out, point_payload(points, size, i));
		part_end(out, part);
	}
	head[0] = out->len - start;
	memcpy(out->data + start, head, sizeof(head));
}

static struct points
unpack_chunk(const char *from, struct chunk *chunk, size_t size, bool backward)
{
	const size_t count = load64(from + 8);
	void *const payloads = size == 0 ?
	    chunk->texts :
	    buffer_array(&chunk->payloads, count, size);

	from = unpack_items(
	    from + 16, chunk->series, sizeof(*chunk->series), count, backward);
	from = unpack_items(
	    from, chunk->times, sizeof(*chunk->times), count, backward);
	from = unpack_items(from, payloads, size, count, backward);
	for (size_t i = 0; i < count; i++)
		chunk->ids[i] = (uint32_t)chunk->series[i];
	for (size_t i = 0; size == 0 && i < count; i++) {
		const struct text text = part_at(from);

		chunk->texts[backward ? count - 1 - i : i] = text;
		from = text.data + text.len;
	}
	return (struct points){ count, chunk->ids, chunk->times, payloads };
}

/*
 * Writes the open page to disk. Returns NULL, or the verb for temporary_fail.
 */
static const char *
spill(struct journal *journal)
{
	if (journal->spilled == 0 && (journal->fd = temporary_open()) < 0)
		return "make";
	if (!write_all(journal->fd, buffer_text(&journal->open)))
		return "write";
	journal->spilled += (off_t)journal->open.len;
	return NULL;
}

static void
close_page(struct journal *journal)
{
	struct page page = { NULL, journal->spilled, journal->open.len };
	const size_t memory = journal->memory + page.len;
	bool kept = memory <=
	    (journal->disk_failed ? journal->max : journal->preferred);

	if (!kept) {
		/* A failed write may have moved the file's end. */
		if (journal->disk_failed && journal->spilled > 0)
			lseek(journal->fd, journal->spilled, SEEK_SET);
		const char *const failure = spill(journal);

		if (failure != NULL && memory > journal->max)
			temporary_fail(failure);
		journal->disk_failed |= kept = failure != NULL;
	}
	if (kept) {
		page.bytes = reallocate(NULL, page.len + PADDING, 1);
		memcpy(page.bytes, journal->open.data, page.len);
		journal->memory = memory;
	}
	ENLARGE(journal->pages, journal->capacity, journal->count + 1);
	journal->pages[journal->count++] = page;
	journal->open.len = 0;
}

void
journal_init(struct journal *journal, size_t payload_size, size_t memory)
{
	*journal = (struct journal){ payload_size, memory, memory };
}

void
journal_add(struct journal *journal, const struct points *points)
{
	for (size_t first = 0; first < points->count; first += POINTS_AT_ONCE) {
		const struct points some = points_slice(
		    points, journal->payload_size, first, POINTS_AT_ONCE);

		pack_chunk(&journal->open, &some, journal->payload_size);
		if (journal->open.len >= PAGE_BYTES)
			close_page(journal);
	}
}

/* Index journal->count stands for the open page. */
static struct text
load_page(const struct journal *journal, size_t index, struct buffer *spare)
{
	if (index == journal->count)
		return buffer_text(&journal->open);
	const struct page page = journal->pages[index];

	if (page.bytes != NULL)
		return (struct text){ page.bytes, page.len };
	if (!read_all_at(journal->fd, buffer_array(spare, page.len, 1),
		page.len, page.offset))
		temporary_fail("read");
	return (struct text){ spare->data, page.len };
}

void
journal_replay(struct journal *journal, bool backward, point_consumer *consume,
    void *context)
{
	struct chunk *const chunk = allocate(1, sizeof(*chunk));
	struct buffer spare = { 0 }, found = { 0 };

	for (size_t i = 0; i <= journal->count; i++, found.len = 0) {
		const size_t index = backward ? journal->count - i : i;
		const struct text page = load_page(journal, index, &spare);

		for (size_t at = 0; at < page.len; at += load64(page.data + at))
			buffer_add_bytes(&found, &at, sizeof(at));
		const size_t *const starts = buffer_items(&found);
		const size_t count = found.len / sizeof(*starts);

		for (size_t j = 0; j < count; j++) {
			const struct points points = unpack_chunk(
			    page.data + starts[backward ? count - 1 - j : j],
			    chunk, journal->payload_size, backward);

			consume(context, &points);
		}
		/*
		 * The consumer may keep the points too, so free each page
		 * early.
		 */
		if (index < journal->count) {
			free(journal->pages[index].bytes);
			journal->pages[index].bytes = NULL;
		}
	}
	buffer_free(&chunk->payloads);
	free(chunk);
	buffer_free(&spare);
	buffer_free(&found);
	journal_free(journal);
}

void
journal_free(struct journal *journal)
{
	for (size_t i = 0; i < journal->count; i++)
		free(journal->pages[i].bytes);
	free(journal->pages);
	buffer_free(&journal->open);
	if (journal->spilled > 0)
		close(journal->fd);
	*journal = (struct journal){ journal->payload_size, journal->preferred,
		journal->max };
}
