/*
 * A journal stores points compactly in the order in which they came. It can be
 * replayed once, forward or backward. One thread may use it at a time.
 */
#ifndef WEIR_SERIES_JOURNAL_H
#define WEIR_SERIES_JOURNAL_H

#include "query/series/points.h"

struct page;

struct journal {
	size_t payload_size;

	/*
	 * It spills past `preferred` bytes, or if TMPDIR fails, stays within
	 * `max`.
	 */
	size_t preferred, max;

	struct page *pages;
	size_t count, capacity, memory;
	struct buffer open; /* the page being filled */
	int fd;
	off_t spilled; /* the file exists if this is not 0 */
	bool disk_failed;
};

/* Makes an empty journal, which spills to TMPDIR past `memory` bytes. */
void journal_init(struct journal *journal, size_t payload_size, size_t memory);

/* Copies the points. */
void journal_add(struct journal *journal, const struct points *points);

/* Both leave the journal empty, and ready for more points. */
void journal_replay(struct journal *journal, bool backward,
    point_consumer *consume, void *context);
void journal_free(struct journal *journal);

#endif
