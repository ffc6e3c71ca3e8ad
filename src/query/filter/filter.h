/*
 * A list of conditions, which are tried from left to right. Zero a filter, set
 * its flags, and call the functions in the order below. Once it is compiled,
 * threads may share it. It is never freed.
 */
#ifndef WEIR_FILTER_FILTER_H
#define WEIR_FILTER_FILTER_H

#include "query/filter/condition.h"

struct filter {
	struct condition *conditions;
	size_t count, capacity;
	bool any, inverted, ignore_case; /* --any, -v and -i */

	/* The conditions as they are applied, with some neighbours merged. */
	struct condition *steps;
	size_t step_count;
};

/* `test` is TEST_MEMBER, TEST_COLUMN or TEST_TEXT. `source` is not copied. */
void filter_add(struct filter *filter, const char *source, enum test test);

/* These call condition_bind and condition_compile for each condition. */
bool filter_bind(struct filter *filter, struct header *header);
void filter_compile(struct filter *filter, struct table *table);

/*
 * In a map, narrows a selection of one or more consecutive rows to those that
 * match. `scratches` has an item for each step. Returns false on a cell error.
 */
bool filter_apply(const struct filter *filter, struct batch *batch,
    struct condition_scratch *scratches);

#endif
