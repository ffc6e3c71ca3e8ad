/* Points kept compactly as they came, to be gone through once, either way. */
#ifndef WEIR_SERIES_JOURNAL_H
#define WEIR_SERIES_JOURNAL_H

#include "query/series/points.h"

struct page;

struct journal {
	size_t payload_size;
	size_t preferred, max; /* memory; most if TMPDIR fails */

	struct page *pages;
	size_t count, capacity, memory;
	struct buffer open; /* the page being filled */
	int fd;
	off_t spilled; /* the file exists if this is not 0 */
	bool disk_failed;
};

/* Makes an empty journal, which spills to TMPDIR past `memory` bytes. */
void journal_init(struct journal *journal, size_t payload_size, size_t memory);

void journal_add(struct journal *, const struct points *);

/* Both leave the journal empty. */
void journal_replay(
    struct journal *, bool backward, point_consumer *, void *context);
void journal_free(struct journal *);

#endif
