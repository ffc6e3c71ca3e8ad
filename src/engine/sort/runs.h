/*
 * The disk half of an external merge sort: sorted runs of records in a
 * temporary file. Write all runs, call runs_start_merge, and then peek and pop.
 * An I/O error ends the tool.
 */
#ifndef WEIR_SORT_RUNS_H
#define WEIR_SORT_RUNS_H

#include <sys/types.h>

#include "engine/sort/sort_record.h"

struct run;

/* A zeroed struct is empty. The file is made at the first flush. */
struct runs {
	bool opened;
	int fd;
	off_t size;
	struct buffer pending; /* not yet written */
	size_t largest_record;

	off_t *ends; /* run i lies from ends[i] to ends[i + 1] */
	size_t count, capacity;

	/* While merging: a heap of the runs that have records left. */
	struct run *readers, **heap;
	size_t reader_count, heap_count;
	size_t popped;
};

/* Appends a padded record to the current run. Records must come in order. */
void runs_write(struct runs *runs, const char *record);
void runs_end_run(struct runs *runs);

/* The merge is stable: equal keys come in the order of their runs. */
void runs_start_merge(struct runs *runs);

/* Returns the least record left, valid until runs_pop, or NULL at the end. */
const char *runs_peek(struct runs *runs);
void runs_pop(struct runs *runs);

void runs_free(struct runs *runs);

#endif
