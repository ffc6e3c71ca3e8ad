/*
 * A stable sort of records, which spills to disk past a memory limit. Add all
 * records, and then call sorter_next. Keys compare bytewise, and no key may be
 * a proper prefix of another. Only one thread at a time may use a sorter.
 */
#ifndef WEIR_SORT_SORTER_H
#define WEIR_SORT_SORTER_H

#include "engine/sort/radix.h"
#include "engine/sort/runs.h"

#define DEFAULT_SORT_MEMORY ((size_t)256 << 20)

struct sorter {
	size_t memory, threads;
	size_t wanted; /* see sorter_init */

	/*
	 * The caller may set this. Each payload then starts with a group's
	 * number, as a uint32_t, and `wanted` applies to each group.
	 */
	bool grouped;
	size_t *taken, group_capacity; /* by group: the records kept so far */
	size_t pruned_count;           /* what the latest pruning left */

	struct buffer records; /* `entries` lies in its spare capacity */
	size_t count;
	struct buffer cutoff; /* if set, keys from this one up are unwanted */
	struct runs runs;

	bool finished;  /* sorter_next has been called */
	bool from_disk; /* its latest result is still to be popped */
	struct sort_entry *entries;
	size_t next; /* an index into `entries` */
};

/*
 * Makes an empty sorter that spills past `memory` bytes. If `wanted` is not 0,
 * it gives back only that many of the first records, and drops the others
 * early.
 */
void sorter_init(
    struct sorter *s, size_t memory, size_t threads, size_t wanted);

/* Copies in a padded sequence of whole records. A map must not call this. */
void sorter_add(struct sorter *s, struct text records);

/* Returns the next record, valid until the next call, or NULL at the end. */
const char *sorter_next(struct sorter *s);

void sorter_free(struct sorter *s);

#endif
