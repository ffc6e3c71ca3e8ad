/* Writing sorted runs, and merging them with a binary heap. */

#include <stdlib.h>
#include <unistd.h>

#include "engine/output/progress.h"
#include "engine/sort/runs.h"
#include "engine/sort/temporary.h"
#include "lib/base/io.h"
#include "lib/base/memory.h"

#define WRITE_SIZE (256 << 10)
#define READ_SIZE (32 << 10)
#define MERGE_MEMORY (4 << 20)

/* The reader of one run. */
struct run {
	struct buffer bytes;
	size_t at;       /* of the current record, in `bytes` */
	off_t next, end; /* the unread range of the file */
	uint64_t prefix; /* of the current record's key */
};

static void
flush(struct runs *runs)
{
	if (!runs->opened && (runs->fd = temporary_open()) < 0)
		temporary_fail("make");
	runs->opened = true;
	if (!write_all(runs->fd, buffer_text(&runs->pending)))
		temporary_fail("write");
	runs->size += (off_t)runs->pending.len;
	runs->pending.len = 0;
}

void
runs_write(struct runs *runs, const char *record)
{
	const size_t size = record_size(record);

	runs->largest_record = MAX(runs->largest_record, size);
	buffer_add_padded(&runs->pending, (struct text){ record, size });
	if (runs->pending.len >= WRITE_SIZE)
		flush(runs);
}

void
runs_end_run(struct runs *runs)
{
	flush(runs);
	ENLARGE(runs->ends, runs->capacity, runs->count + 2);
	runs->ends[++runs->count] = runs->size;
}

INLINE const char *
current(const struct run *run)
{
	return run->bytes.data + run->at;
}

/* Reads until `wanted` bytes are buffered, or READ_SIZE if that is more. */
static void
refill(const struct runs *runs, struct run *run, size_t wanted)
{
	buffer_drop(&run->bytes, run->at);
	run->at = 0;
	const size_t len = MIN(MAX(wanted, READ_SIZE) - run->bytes.len,
	    (size_t)(run->end - run->next));

	if (!read_all_at(
		runs->fd, buffer_room(&run->bytes, len), len, run->next))
		temporary_fail("read");
	run->bytes.len += len;
	run->next += (off_t)len;
}

/* Brings the run's next record wholly into memory; false if it has none. */
static bool
load(const struct runs *runs, struct run *run)
{
	if (run->bytes.len - run->at < RECORD_HEAD) {
		if (run->next == run->end)
			return false;
		refill(runs, run, RECORD_HEAD);
	}
	const size_t size = record_size(current(run));

	if (run->bytes.len - run->at < size)
		refill(runs, run, size);
	run->prefix = key_prefix(record_key(current(run)), 0);
	return true;
}

/* Readers lie in the order of their runs, so the address breaks a tie. */
INLINE bool
precedes(const struct run *a, const struct run *b)
{
	if (likely(a->prefix != b->prefix))
		return a->prefix < b->prefix;
	const int order =
	    text_compare(record_key(current(a)), record_key(current(b)));

	return order != 0 ? order < 0 : a < b;
}

static void
sift_down(struct runs *runs, size_t at)
{
	struct run **const heap = runs->heap, *const sinking = heap[at];

	for (size_t child; (child = 2 * at + 1) < runs->heap_count;
	     at = child) {
		child += child + 1 < runs->heap_count &&
		    precedes(heap[child + 1], heap[child]);
		if (precedes(sinking, heap[child]))
			break;
		heap[at] = heap[child];
	}
	heap[at] = sinking;
}

static void
open_readers(struct runs *runs, size_t first, size_t count)
{
	for (size_t i = 0; i < runs->reader_count; i++)
		buffer_free(&runs->readers[i].bytes);
	runs->readers = reallocate(runs->readers, count, sizeof(struct run));
	runs->heap = reallocate(runs->heap, count, sizeof(struct run *));
	runs->reader_count = count;
	runs->heap_count = 0;
	for (size_t i = 0; i < count; i++) {
		struct run *const run = &runs->readers[i];

		*run = (struct run){ .next = runs->ends[first + i],
			.end = runs->ends[first + i + 1] };
		if (load(runs, run))
			runs->heap[runs->heap_count++] = run;
	}
	for (size_t i = runs->heap_count; i-- > 0;)
		sift_down(runs, i);
}

const char *
runs_peek(struct runs *runs)
{
	return runs->heap_count == 0 ? NULL : current(runs->heap[0]);
}

void
runs_pop(struct runs *runs)
{
	struct run *const run = runs->heap[0];

	if (++runs->popped % PROGRESS_RECORDS == 0)
		progress_sorting();
	run->at += record_size(current(run));
	if (!load(runs, run))
		runs->heap[0] = runs->heap[--runs->heap_count];
	sift_down(runs, 0);
}

void
runs_free(struct runs *runs)
{
	for (size_t i = 0; i < runs->reader_count; i++)
		buffer_free(&runs->readers[i].bytes);
	free(runs->readers);
	free(runs->heap);
	free(runs->ends);
	buffer_free(&runs->pending);
	if (runs->opened)
		close(runs->fd);
	*runs = (struct runs){ 0 };
}

/*
 * While there are too many runs to read within MERGE_MEMORY, merges them in
 * sets into a new file of fewer, longer runs.
 */
void
runs_start_merge(struct runs *runs)
{
	const size_t max =
	    MAX(2, MERGE_MEMORY / MAX(runs->largest_record, READ_SIZE));

	while (runs->count > max) {
		struct runs merged = { 0 };

		for (size_t first = 0; first < runs->count; first += max) {
			open_readers(
			    runs, first, MIN(max, runs->count - first));
			for (; runs_peek(runs) != NULL; runs_pop(runs))
				runs_write(&merged, runs_peek(runs));
			runs_end_run(&merged);
		}
		runs_free(runs);
		buffer_free(&merged.pending);
		*runs = merged;
	}
	open_readers(runs, 0, runs->count);
}
