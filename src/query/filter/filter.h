/* Conditions together, tried from left to right. */
#ifndef WEIR_FILTER_FILTER_H
#define WEIR_FILTER_FILTER_H

#include "query/filter/condition.h"

/* A zeroed one has no conditions. */
struct filter {
	struct condition *conditions;
	size_t count, capacity;
	bool any, inverted, ignore_case;

	/* What is applied: the conditions, with some neighbours joined. */
	struct condition *steps;
	size_t step_count;
};

/* The test is TEST_MEMBER or TEST_COLUMN, or else TEST_TEXT. */
void filter_add(struct filter *, const char *source, enum test);

bool filter_bind(struct filter *, struct header *);
void filter_compile(struct filter *, struct table *);

/* For a map: keeps the rows that match. There is a tester for each step. */
bool filter_apply(
    const struct filter *, struct batch *, struct condition_scratch *);

#endif
