/* Applies conditions in turn, each to the rows that passed the one before. */

#include "query/filter/filter.h"
#include "lib/base/memory.h"
#include "query/expr/pattern.h"

/* A thread's memory for all the conditions. csvfilter(1) states the sizes. */
#define MAX_MEMOS 8

static bool
uses_memo(const struct condition *c)
{
	if (c->test == TEST_NUMBER)
		return c->dated || !c->ordered;
	return c->test != TEST_DATE && c->test < TEST_COLUMN;
}

/* The first conditions see the most rows, so they get the memos. */
static void
share_memory(struct filter *filter, size_t patterns, size_t *memos)
{
	for (size_t i = 0; i < filter->step_count; i++) {
		struct condition *const c = &filter->steps[i];

		if (c->test == TEST_GROUP)
			share_memory(c->group, patterns, memos);
		c->may_memoize = uses_memo(c) && (*memos)++ < MAX_MEMOS;
		c->cache_size = pattern_cache_size(patterns);
	}
}

/*
 * `or` and --any use De Morgan's law: the conditions are negated here, and the
 * result is inverted once they have been applied.
 */
static void
compile_steps(struct filter *top, struct filter *filter, struct table *table)
{
	struct condition *const steps = allocate(filter->count, sizeof(*steps));
	size_t count = 0;

	for (size_t i = 0; i < filter->count; i++) {
		struct condition *const c = &filter->conditions[i];

		if (c->test == TEST_GROUP) {
			c->group->inverted = filter->any;
			compile_steps(top, c->group, table);
		} else {
			condition_compile(
			    c, table, top->ignore_case, filter->any);
			/* NOLINTNEXTLINE(bugprone-sizeof-expression) */
			ENLARGE(top->leaves, top->leaf_capacity,
			    top->leaf_count + 1);
			top->leaves[top->leaf_count++] = c;
		}
		if (count == 0 || !condition_absorb(&steps[count - 1], c))
			steps[count++] = *c;
	}
	filter->steps = steps;
	filter->step_count = count;
}

void
filter_compile(struct filter *filter, struct table *table)
{
	size_t patterns = 0, memos = 0;

	compile_steps(filter, filter, table);
	for (size_t i = 0; i < filter->leaf_count; i++)
		patterns += filter->leaves[i]->test == TEST_PATTERN;
	share_memory(filter, patterns, &memos);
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
 * Infers conventions before any row is dropped. The first condition reads every
 * row anyway, and one that is like the one before, as in a range, adds nothing.
 */
static bool
infer_columns(const struct filter *filter, struct batch *batch)
{
	for (size_t i = 1; i < filter->leaf_count; i++) {
		const struct condition *const c = filter->leaves[i];
		const struct condition *const before = filter->leaves[i - 1];

		if ((c->column != before->column || c->test != before->test ||
			c->is_year != before->is_year ||
			c->test >= TEST_COLUMN) &&
		    !condition_infer(c, batch))
			return false;
	}
	return true;
}

static bool apply_steps(
    const struct filter *, struct batch *, struct condition_scratch *);

/* The group's steps narrow a copy of the selection, which shows what passed. */
static bool
apply_group(const struct filter *group, struct batch *batch,
    struct condition_scratch *scratch)
{
	uint32_t *const all = batch->selected;
	uint32_t *const passed = batch_array(batch, sizeof(*passed));
	unsigned char *const keep = batch_array(batch, 1);
	const size_t count = batch->count;

	if (scratch->group == NULL)
		scratch->group =
		    allocate(group->step_count, sizeof(*scratch->group));
	batch->selected = memcpy(passed, all, count * sizeof(*all));
	const bool applied = apply_steps(group, batch, scratch->group);
	const bool inverts = group->any != group->inverted;

	memset(keep, inverts, count);
	for (size_t i = 0, next = 0; next < batch->count; i++)
		if (all[i] == passed[next]) {
			keep[i] = !inverts;
			next++;
		}
	batch->selected = all;
	batch->count = count;
	if (applied)
		batch_keep(batch, keep);
	return applied;
}

static bool
apply_steps(const struct filter *filter, struct batch *batch,
    struct condition_scratch *scratches)
{
	const size_t arrays = batch->arrays_used;

	for (size_t i = 0; i < filter->step_count; i++) {
		const struct condition *const c = &filter->steps[i];

		if (!(c->test == TEST_GROUP ?
			    apply_group(c->group, batch, &scratches[i]) :
			    condition_apply(c, batch, &scratches[i])))
			return false;
		/* Only the selection outlasts a step, so reuse the arrays. */
		batch->arrays_used = arrays;
	}
	return true;
}

bool
filter_apply(const struct filter *filter, struct batch *batch,
    struct condition_scratch *scratches)
{
	const uint32_t first = batch->selected[0];
	const uint32_t end = batch->selected[batch->count - 1] + 1;

	if (!infer_columns(filter, batch) ||
	    !apply_steps(filter, batch, scratches))
		return false;
	if (filter->any != filter->inverted)
		complement(batch, first, end);
	return true;
}
