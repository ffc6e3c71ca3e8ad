/* Applies conditions in turn, each to the rows that passed the one before. */

#include "query/filter/filter.h"
#include "lib/base/memory.h"
#include "query/expr/pattern.h"

/* A thread's memory for all the conditions. csvfilter(1) states the sizes. */
#define MAX_MEMOS 8

void
filter_add(struct filter *filter, const char *source, enum test test)
{
	ENLARGE(filter->conditions, filter->capacity, filter->count + 1);
	filter->conditions[filter->count].source = source;
	filter->conditions[filter->count++].test = test;
}

bool
filter_bind(struct filter *filter, struct header *header)
{
	for (size_t i = 0; i < filter->count; i++)
		if (!condition_bind(&filter->conditions[i], header))
			return false;
	return true;
}

static bool
uses_memo(const struct condition *c)
{
	if (c->test == TEST_NUMBER)
		return c->dated || !c->ordered;
	return c->test != TEST_DATE && c->test != TEST_COLUMN;
}

/* The first conditions see the most rows, so they get the memos. */
static void
share_memory(struct filter *filter)
{
	size_t patterns = 0, memos = 0;

	for (size_t i = 0; i < filter->step_count; i++)
		patterns += filter->steps[i].test == TEST_PATTERN;
	for (size_t i = 0; i < filter->step_count; i++) {
		struct condition *const c = &filter->steps[i];

		c->may_memoize = uses_memo(c) && memos++ < MAX_MEMOS;
		c->cache_size = pattern_cache_size(patterns);
	}
}

/*
 * --any uses De Morgan's law: the conditions are negated here, and filter_apply
 * takes the complement of the result.
 */
void
filter_compile(struct filter *filter, struct table *table)
{
	struct condition *const steps = allocate(filter->count, sizeof(*steps));
	size_t count = 0;

	for (size_t i = 0; i < filter->count; i++) {
		struct condition *const c = &filter->conditions[i];

		condition_compile(c, table, filter->ignore_case, filter->any);
		if (count == 0 || !condition_absorb(&steps[count - 1], c))
			steps[count++] = *c;
	}
	filter->steps = steps;
	filter->step_count = count;
	share_memory(filter);
}

/* Inverts the selection within the rows from `first` to before `end`. */
static void
complement(struct batch *batch, uint32_t first, uint32_t end)
{
	const uint32_t *const selected = batch->selected;
	const size_t count = batch->count;
	size_t next = 0;

	batch->count = end - first;
	batch->selected = batch_array(batch, sizeof(*selected));
	batch->count = 0;
	for (uint32_t row = first; row < end; row++) {
		const bool was_selected = next < count && selected[next] == row;

		batch->selected[batch->count] = row;
		batch->count += !was_selected;
		next += was_selected;
	}
}

/*
 * Infers conventions before any row is dropped. The first step reads every row
 * anyway, and a step that is like the one before, as in a range, adds nothing.
 */
static bool
infer_columns(const struct filter *filter, struct batch *batch)
{
	for (size_t i = 1; i < filter->step_count; i++) {
		const struct condition *const c = &filter->steps[i];

		if ((c->column != c[-1].column || c->test != c[-1].test ||
			c->is_year != c[-1].is_year ||
			c->test == TEST_COLUMN) &&
		    !condition_infer(c, batch))
			return false;
	}
	return true;
}

bool
filter_apply(const struct filter *filter, struct batch *batch,
    struct condition_scratch *scratches)
{
	const uint32_t first = batch->selected[0];
	const uint32_t end = batch->selected[batch->count - 1] + 1;
	const size_t arrays = batch->arrays_used;

	if (!infer_columns(filter, batch))
		return false;
	for (size_t i = 0; i < filter->step_count; i++) {
		if (!condition_apply(&filter->steps[i], batch, &scratches[i]))
			return false;
		/* Only the selection outlasts a step, so reuse the arrays. */
		batch->arrays_used = arrays;
	}
	if (filter->any != filter->inverted)
		complement(batch, first, end);
	return true;
}
