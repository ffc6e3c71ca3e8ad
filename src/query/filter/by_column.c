/* Conditions whose value is a second column. */

#include "query/expr/compare.h"
#include "query/filter/kinds.h"

static_assert((int)COMPARED_EQUAL == EQUAL && (int)COMPARED_MISSING == UNLIKE,
    "a comparison is an outcome");

bool
apply_columns(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch, unsigned char *restrict keep)
{
	const struct comparer comparer = { batch->table, batch,
		&scratch->normal,
		c->test != TEST_PATTERN ? normal_form_of(c) : SAME_TEXT,
		.as_text = c->literal, .missing_is_text = !c->ordered };

	for (size_t i = 0; i < batch->count; i++) {
		const enum comparison outcome =
		    compare_sides(&comparer, batch->selected[i],
			(struct compared_side){ .column = c->column },
			(struct compared_side){ .column = c->other });

		if (outcome == COMPARED_CELL_ERROR)
			return false;
		keep[i] = c->wanted >> outcome & 1;
	}
	return true;
}
