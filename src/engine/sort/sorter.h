/* A stable sort of records that spills to disk past its allowance of memory. */
#ifndef WEIR_SORT_SORTER_H
#define WEIR_SORT_SORTER_H

#include "engine/sort/radix.h"
#include "engine/sort/runs.h"

#define DEFAULT_MEMORY ((size_t)256 << 20)

struct sorter {
	size_t memory, threads;
	size_t wanted; /* only so many of the first records matter; 0 for all */

	struct buffer records; /* their entries go after them, to be sorted */
	size_t count;
	struct buffer cutoff; /* a key that enough records already precede */
	struct runs runs;

	bool finished, from_disk;
	struct sort_entry *entries;
	size_t next, given;
};

/*
 * Makes an empty sorter that spills past `memory` bytes. If `wanted` is not 0,
 * it gives back only that many of the first records, and drops the others
 * early.
 */
void sorter_init(
    struct sorter *sorter, size_t memory, size_t threads, size_t wanted);

/* Adds a padded sequence of whole records. */
void sorter_add(struct sorter *, struct text records);

/* The records in order, each until the next call; then NULL. */
const char *sorter_next(struct sorter *);

void sorter_free(struct sorter *);

#endif
