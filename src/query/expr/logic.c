/* Comparisons, and choices between values. */

#include "lib/base/doubt.h"
#include "query/expr/builtins.h"
#include "query/expr/convert.h"

/*
 * Three-valued `and` and `or`. The variant is the truth value that decides the
 * result even if the other operand is missing.
 */
void
run_connective(struct call *call)
{
	const bool decisive = call->node->function->variant;

	for (size_t k = 0; k < call->count; k++) {
		const size_t i = call->rows[k];
		bool decided = false, known = true;

		for (size_t side = 0; side < 2; side++) {
			struct wide_decimal operand;

			if (call_wide(call, i, side, &operand))
				decided |=
				    (wide_sign(operand) != 0) == decisive;
			else
				known = false;
		}
		if (decided || known)
			call->out->numbers[i] =
			    number_whole(decided == decisive);
		else
			vector_put_missing(call->out, i);
	}
}

struct value
each_not(struct call *call, const struct value *v)
{
	(void)call;
	return value_of_count(wide_sign(v[0].number) == 0);
}

static const struct node *
argument_node(const struct call *call, size_t argument)
{
	return node_at(call->frame->program, call->node->arguments[argument]);
}

/* A literal is still text only if it spells no number or date. */
static struct comparer
comparer_for(const struct call *call)
{
	struct frame *const frame = call->frame;
	struct comparer c = { frame->program->table, frame->batch, &frame->text,
		frame->program->ignore_case ? SAME_LETTERS : SAME_TEXT,
		.ordered = is_order(call->node->function->variant) };

	for (size_t i = 0; i < 2; i++) {
		const struct node *const node =
		    &frame->program->nodes[call->node->arguments[i]];
		const struct value *const literal = &node->constant;

		c.quoted |= node->quoted;
		c.by_day |= node->whole_day;
		if (literal->type != TYPE_TEXT)
			continue;
		c.as_text = true;
		c.missing_is_text |=
		    is_missing(literal->text, &c.table->options->missing);
	}
	return c;
}

/* Whether the node's numbers are surely numbers. A cell might be a code. */
static bool
is_computed(const struct node *node)
{
	if (node->kind != NODE_CALL)
		return node->kind == NODE_CONSTANT && !node->quoted;
	return node->function->parameters[0] != PARAMETER_PASSED &&
	    node->function->parameters[1] != PARAMETER_PASSED;
}

/*
 * Returns false, and fails the row, where comparing a computed number with
 * `other` as text would silently give a wrong answer.
 */
static bool
can_compare(struct call *call, const struct comparer *c,
    const struct value *number, const struct value *other)
{
	struct date date;

	if (other->type == TYPE_DATE &&
	    date_of_text(call->frame->program->table, call_spell(call, number),
		&date) != CONVERTED) {
		call_refuse(call,
		    "compares a date with a number; use year(), or write a date such as \"2025-01-31\"");
		return false;
	}
	return other->type != TYPE_TEXT || !c->ordered ||
	    call_convert(call, other, PARAMETER_NUMERAL).type != TYPE_NONE;
}

/*
 * No check sees the values of a phase after the map, so the doubt is raised
 * here. A fatal doubt fails the row, so that the rows before it are written.
 */
static void
doubt_mixed_types(
    struct call *call, const struct comparer *c, const struct value values[2])
{
	const struct value *const text = text_against_number(c, values);

	if (text != NULL &&
	    !is_missing(text->text, &c->table->options->missing) &&
	    defer_doubt(DOUBT_TEXT_AGAINST_NUMBER,
		"\"%s\" is ordered against a number, and so both count as text",
		SHOW(text->text)))
		call_refuse(call,
		    "orders the text \"%s\" against a number; correct the cell, or give it to --na",
		    SHOW(text->text));
}

/*
 * The slow path. In the map, a column is compared by its cell rather than its
 * value, because the cell has its spelling and its column's convention.
 */
static NOINLINE enum comparison
compare_row(struct call *call, const struct comparer *c, size_t row)
{
	struct value values[2];
	struct compared_side sides[2];

	for (size_t i = 0; i < 2; i++) {
		const struct node *const node = argument_node(call, i);

		vector_load(call->arguments[i], row, &values[i]);
		if (values[i].type == TYPE_NONE && !c->missing_is_text)
			return COMPARED_UNORDERED;
		sides[i] = (struct compared_side){ node->column,
			c->batch != NULL && node->kind == NODE_COLUMN ?
			    NULL :
			    &values[i] };
		if (node->digits.type != TYPE_NONE)
			sides[i].value = &node->digits;
	}
	call->row = row;
	for (size_t i = 0; i < 2; i++)
		if (values[i].type == TYPE_NUMBER && !c->as_text &&
		    is_computed(argument_node(call, i)) &&
		    !can_compare(call, c, &values[i], &values[!i]))
			return COMPARED_UNORDERED;
	if (values[0].type == TYPE_DATE && values[1].type == TYPE_DATE)
		return compare_dates(c, values[0].date, values[1].date);
	if (c->batch == NULL)
		doubt_mixed_types(call, c, values);
	return compare_sides(c, c->batch != NULL ? c->batch->selected[row] : 0,
	    sides[0], sides[1]);
}

void
run_comparison(struct call *call)
{
	const struct number *const a = call->arguments[0]->numbers;
	const struct number *const b = call->arguments[1]->numbers;
	const struct comparer comparer = comparer_for(call);
	const unsigned wanted = call->node->function->variant;

	for (size_t k = 0; k < call->count; k++) {
		const size_t i = call->rows[k];
		const enum comparison outcome = likely(both_exact(a[i], b[i])) ?
		    comparison_of(number_compare(a[i], b[i])) :
		    compare_row(call, &comparer, i);

		if (outcome == COMPARED_CELL_ERROR) {
			call->frame->cell_failed = true;
			return;
		}
		if (outcome == COMPARED_UNORDERED)
			vector_put_missing(call->out, i);
		else
			call->out->numbers[i] =
			    number_whole(wanted >> outcome & 1);
	}
}

bool
if_needs(const struct call *call, size_t row, size_t argument)
{
	struct value condition;

	vector_load(call->arguments[0], row, &condition);
	return (condition.type == TYPE_NUMBER &&
		   wide_sign(condition.number) != 0) == (argument == 1);
}

void
run_if(struct call *call)
{
	for (size_t k = 0; k < call->count; k++) {
		const size_t i = call->rows[k];
		struct wide_decimal condition;
		const bool holds = call_wide(call, i, 0, &condition) &&
		    wide_sign(condition) != 0;

		vector_copy_item(call->out, call->arguments[holds ? 1 : 2], i);
	}
}

bool
coalesce_needs(const struct call *call, size_t row, size_t argument)
{
	(void)argument;
	return is_absent(call->frame, call->arguments[0], row);
}

void
run_coalesce(struct call *call)
{
	for (size_t k = 0; k < call->count; k++) {
		const size_t i = call->rows[k];

		vector_copy_item(
		    call->out, call->arguments[coalesce_needs(call, i, 1)], i);
	}
}

void
run_missing(struct call *call)
{
	for (size_t k = 0; k < call->count; k++)
		call->out->numbers[call->rows[k]] = number_whole(
		    is_absent(call->frame, call->arguments[0], call->rows[k]));
}
