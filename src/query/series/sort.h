/*
 * Sorts points by series and then by time. Equal times keep their input order,
 * unless that is to be reversed. One thread may use the sorter at a time.
 */
#ifndef WEIR_SERIES_SORT_H
#define WEIR_SERIES_SORT_H

#include "engine/sort/sorter.h"
#include "query/series/digests.h"
#include "query/series/point_table.h"

struct point_sorter {
	size_t payload_size;
	bool several_series, ties_reversed;

	/* Points go to the first of these three that can take them. */
	struct digests digests;
	struct point_table table;
	struct sorter sorter;

	bool table_is_full;
	struct buffer records;
	uint64_t arrivals;
};

/* The digester may be NULL. It is ignored if ties are reversed. */
void point_sorter_init(struct point_sorter *s, size_t payload_size,
    bool several_series, bool ties_reversed, const struct digester *digester,
    size_t memory);

/* Lowers the memory, before any point is added. */
void point_sorter_limit(struct point_sorter *s, size_t memory);

/* Copies the points. Its context is the point_sorter. */
point_consumer point_sorter_add;

/* Passes on all the points in order, and frees the sorter's memory. */
void point_sorter_finish(
    struct point_sorter *s, point_consumer *consume, void *context);

#endif
