/* The order in which groups come out. */
#ifndef WEIR_GROUP_GROUP_ORDER_H
#define WEIR_GROUP_GROUP_ORDER_H

#include "engine/group/groups.h"

struct group_order {
	size_t first_column; /* those before it have no say */
	char mark;           /* the decimal mark to try first */
	size_t threads;
};

/* By value in a column whose names are all numbers, and else by code point. */
void groups_sort(
    const struct groups *, uint32_t *ids, size_t count, struct group_order);

/* By code point alone, column by column. */
int groups_compare(const struct groups *, uint32_t, uint32_t);

#endif
