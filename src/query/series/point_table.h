/*
 * Sorts points whose payloads have a fixed size, while they fit in memory. A
 * counting sort gathers each series, and threads then sort the series by time.
 * That is faster than a general sort, since one series usually fits in a cache,
 * and is often in order already. One thread may use a table at a time.
 */
#ifndef WEIR_SERIES_POINT_TABLE_H
#define WEIR_SERIES_POINT_TABLE_H

#include "query/series/points.h"

/* Zero it, and set the first three fields. */
struct point_table {
	size_t payload_size, memory;
	bool ties_reversed;

	char **pages; /* the points as they came, each a time and a payload */
	size_t count, page_capacity;
	uint32_t *sizes; /* by series: how many points it has */
	size_t series_capacity, largest_size;
};

/* Copies the points, or returns false if they would not fit. */
bool point_table_add(struct point_table *t, const struct points *points);

/* The memory that the table has taken so far. */
size_t point_table_bytes(const struct point_table *t);

/*
 * Each passes on all the points, and empties the table. The first sorts them by
 * series and time, and the second leaves them as they came.
 */
void point_table_sort(
    struct point_table *t, point_consumer *consume, void *context);
void point_table_drain(
    struct point_table *t, point_consumer *consume, void *context);

#endif
