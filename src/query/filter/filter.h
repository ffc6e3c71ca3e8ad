/*
 * A list of conditions, which are tried from left to right. Zero a filter, set
 * its flags, and call the functions in the order below. Once it is compiled,
 * threads may share it. It is never freed.
 */
#ifndef WEIR_FILTER_FILTER_H
#define WEIR_FILTER_FILTER_H

#include "query/filter/condition.h"

struct filter {
	struct filter_operand {
		const char *source;
		enum test test;
	} * operands;
	size_t operand_count, operand_capacity;

	/* filter_bind makes a condition of each operand. */
	struct condition *conditions;
	size_t count, capacity;
	bool any, inverted, ignore_case; /* --any, -v and -i */

	/* The conditions as they are applied, with some neighbours merged. */
	struct condition *steps;
	size_t step_count;

	/* For the checks: every condition but the groups, at any depth. */
	const struct condition **leaves;
	size_t leaf_count, leaf_capacity;
};

/*
 * `test` is TEST_MEMBER, TEST_COLUMN or TEST_EXPRESSION, or TEST_TEXT for an
 * operand that may have any form. `source` is not copied.
 */
void filter_add(struct filter *filter, const char *source, enum test test);

/* Parses the operands, and may be called again with another header. */
bool filter_bind(struct filter *filter, struct header *header);

/* Prepares the steps, once the header is final. A bad value ends the tool. */
void filter_compile(struct filter *filter, struct table *table);

/*
 * In a map, narrows a selection of one or more consecutive rows to those that
 * match. `scratches` has an item for each step. Returns false on a cell error.
 */
bool filter_apply(const struct filter *filter, struct batch *batch,
    struct condition_scratch *scratches);

/* Returns the length of an `and`, `or`, && or || that starts `text`, or 0. */
size_t joiner_length(struct text text);

#endif
