/* Conditions that are expressions. They hold where the result is true. */

#include "lib/base/memory.h"
#include "query/filter/kinds.h"

void
compile_expression(struct condition *c, const struct table *table)
{
	c->program->ignore_case = c->ignore_case;
	program_plan(c->program, table, '.');
}

bool
infer_for_expression(const struct condition *c, struct batch *batch)
{
	for (size_t i = 0; i < c->program->count; i++) {
		const struct node *const node = &c->program->nodes[i];

		if (node->kind != NODE_COLUMN ||
		    node->parameter == PARAMETER_TEXT)
			continue;
		if ((node->parameter != PARAMETER_DATE &&
			!infer_from_rows(batch, node->column, TYPE_NUMBER)) ||
		    !infer_from_rows(batch, node->column, TYPE_DATE))
			return false;
	}
	return true;
}

bool
apply_expression(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch, unsigned char *restrict keep)
{
	if (scratch->frame == NULL)
		scratch->frame = allocate(1, sizeof(*scratch->frame));
	if (batch->count == 0)
		return true;
	if (!frame_map(scratch->frame, c->program, batch))
		return false;
	const struct number *const results =
	    frame_vector(scratch->frame, result_node(c->program, 0))->numbers;
	const bool negated = c->negated;

	/* A boxed result is a number too long to be zero. */
	for (size_t i = 0, count = batch->count; i < count; i++)
		keep[i] = negated !=
		    (results[i].kind == NUMBER_BOXED ||
			number_sign(results[i]) != 0);
	return true;
}
