/* Points in any order, to points by series and then by time. */
#ifndef WEIR_SERIES_SORT_H
#define WEIR_SERIES_SORT_H

#include "engine/sort/sorter.h"
#include "query/series/digests.h"

struct point_sorter {
	size_t payload_size;
	bool several_series, ties_reversed;

	struct sorter sorter;
	struct digests digests;
	struct buffer records;
	uint64_t arrivals;
};

/* The digester may be NULL. It is ignored if ties are reversed. */
void point_sorter_init(struct point_sorter *s, size_t payload_size,
    bool several_series, bool ties_reversed, const struct digester *digester,
    size_t memory);

point_consumer point_sorter_add;
void point_sorter_finish(
    struct point_sorter *, point_consumer *, void *context);

#endif
