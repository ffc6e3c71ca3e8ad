/* Sorted runs of records in a temporary file, and their merge. */
#ifndef WEIR_SORT_RUNS_H
#define WEIR_SORT_RUNS_H

#include <sys/types.h>

#include "engine/sort/sort_record.h"

struct run;

/* A zeroed one is empty, and has no file yet. */
struct runs {
	bool opened;
	int fd;
	off_t size;
	struct buffer pending;
	size_t largest_record;

	off_t *ends;
	size_t count, capacity;

	/* While merging: a heap of the runs that have records left. */
	struct run *readers, **heap;
	size_t reader_count, heap_count;
};

/* Records must come in order within a run. */
void runs_write(struct runs *, const char *record);
void runs_end_run(struct runs *);

/* After the last run is written. Equal keys come in the order of their runs. */
void runs_start_merge(struct runs *);

/* The least record left, until the next call; NULL at the end. */
const char *runs_peek(struct runs *);
void runs_pop(struct runs *);

void runs_free(struct runs *);

#endif
