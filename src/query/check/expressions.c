/* The checks on whether an expression says what its author meant. */

#include "csv/column/convention.h"
#include "query/agg/computed.h"
#include "query/check/checks.h"
#include "query/filter/filter.h"

/* `batch` is NULL before any row is read. */
typedef void node_check(const struct program *program, const struct node *node,
    struct batch *batch);

static void
check_program(
    const struct program *program, node_check *check, struct batch *batch)
{
	for (size_t i = 0; program != NULL && i < program->count; i++)
		check(program, &program->nodes[i], batch);
}

static void
check_every_node(
    const struct check_subject *subject, node_check *check, struct batch *batch)
{
	check_program(subject->program, check, batch);
	for (size_t i = 0;
	     subject->filter != NULL && i < subject->filter->leaf_count; i++)
		check_program(
		    subject->filter->leaves[i]->program, check, batch);
	for (size_t i = 0;
	     subject->summary != NULL && i < subject->summary->graph.count; i++)
		check_program(
		    graph_program(&subject->summary->graph, i), check, batch);
}

/* The 2 of round(x,2) could not be meant as a column. */
static void
check_number(
    const struct program *program, const struct node *node, struct batch *batch)
{
	(void)batch;
	if (node->shadowed_name.len > 0 && node->parameter != PARAMETER_WHOLE &&
	    node->phase != PHASE_SETUP)
		doubt(DOUBT_NUMBER_IS_NAME,
		    "in \"%s\", %s is taken as a %s, though {%s} is a column",
		    SHOW(program->formulas[node->formula].source),
		    SHOW(node->shadowed_name),
		    node->whole_day ? "date" : "number",
		    SHOW(node->shadowed_name));
}

static bool
check_numbers(void *state, const struct check_subject *subject)
{
	(void)state;
	if (!subject->table->options->no_header)
		check_every_node(subject, check_number, NULL);
	return false;
}

const struct check number_is_name_check = { .start = check_numbers };

/* Returns the right operand of `node` if it applies that operator, or NULL. */
static const struct node *
right_operand(
    const struct program *program, const struct node *node, const char *sign)
{
	return node->kind == NODE_CALL && node->argument_count == 2 &&
		strcmp(node->function->name, sign) == 0 ?
	    &program->nodes[node->arguments[1]] :
	    NULL;
}

/* Finds (end - start) / 3600, which takes a number of days for seconds. */
static void
check_division(
    const struct program *program, const struct node *node, struct batch *batch)
{
	const struct node *const divisor = right_operand(program, node, "/");
	const struct node *start = divisor != NULL ?
	    right_operand(program, &program->nodes[node->arguments[0]], "-") :
	    NULL;

	if (start == NULL || divisor->kind != NODE_CONSTANT ||
	    divisor->constant.type != TYPE_NUMBER)
		return;
	const double by = wide_to_double(divisor->constant.number);

	if (start->kind == NODE_ALIAS)
		start = &program->nodes[start->target];
	const struct text cell = start->kind == NODE_COLUMN ?
	    cell_text(batch, batch->first, start->column) :
	    text_of("");

	/* Whole days are sometimes divided by 60 on purpose. */
	if ((by == 3600 || by == 86400 || (by == 60 && text_has(cell, ':'))) &&
	    (start->type == TYPE_DATE ||
		(cell.len > 0 && type_of(batch->table, cell) == TYPE_DATE)))
		doubt(DOUBT_DAYS_AS_SECONDS,
		    "in \"%s\", a difference of dates is divided by %.0f, but it is in days, not seconds",
		    SHOW(program->formulas[node->formula].source), by);
}

static void
check_first_row(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	bool *const done = state;

	if (*done || rows_reached(rows) == rows->batch->first)
		return;
	*done = true;
	check_every_node(subject, check_division, rows->batch);
}

const struct check days_as_seconds_check = { sizeof(bool),
	.rows = check_first_row };
