/* Conditions whose value is a second column. */

#include "query/expr/compare.h"
#include "query/filter/kinds.h"

static_assert((int)COMPARED_EQUAL == EQUAL && (int)COMPARED_MISSING == UNLIKE,
    "a comparison is an outcome");

bool
apply_columns(const struct condition *c, struct batch *batch,
    struct tester *tester, unsigned char *restrict keep)
{
	const struct comparer comparer = { batch->table, batch, &tester->normal,
		c->test != TEST_PATTERN ? likeness_of(c) : SAME_TEXT,
		.as_text = c->literal, .missing_is_text = !c->ordered };

	for (size_t i = 0; i < batch->count; i++) {
		const enum comparison outcome = compare_sides(&comparer,
		    batch->live[i], (struct side){ .column = c->column },
		    (struct side){ .column = c->other });

		if (outcome == COMPARED_TROUBLE)
			return false;
		keep[i] = c->wanted >> outcome & 1;
	}
	return true;
}
