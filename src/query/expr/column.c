/*
 * Reads a column's cells as the type that the node's parameter needs.
 * run_column narrows the batch's selection to the call's rows, so in every
 * reader here, the cell in row batch->selected[k] goes to item call->rows[k].
 */

#include "csv/column/values.h"
#include "lib/date/date_parse.h"
#include "query/expr/builtins.h"

/* An unescaped cell must be copied, since the next cell overwrites it. */
static struct value
cell_as_text(struct call *call, size_t row)
{
	struct batch *const batch = call->frame->batch;
	const struct text cell = cell_text(batch, row, call->node->column);

	if (cell.len == 0)
		return NO_VALUE;
	return value_of_text(
	    batch->scan.special ? arena_keep(&call->frame->arena, cell) : cell);
}

static void
read_texts(struct call *call)
{
	for (size_t k = 0; k < call->count; k++) {
		const struct value text =
		    cell_as_text(call, call->frame->batch->selected[k]);

		vector_put(call->out, call->rows[k], &text);
	}
}

static bool
read_as_dates(struct call *call)
{
	struct batch *const batch = call->frame->batch;
	const struct node *const node = call->node;
	const struct date *const dates =
	    read_dates(batch, node->column, node->tolerant ? LENIENT : STRICT);

	for (size_t k = 0; dates != NULL && k < call->count; k++) {
		const struct value value = dates[k].grain != GRAIN_MISSING ?
		    value_of_date(dates[k]) :
		    cell_is_missing(batch, batch->selected[k], node->column) ?
		    NO_VALUE :
		    cell_as_text(call, batch->selected[k]);

		vector_put(call->out, call->rows[k], &value);
	}
	return dates != NULL;
}

/* Reads a non-empty cell that has none of the usual spellings of a number. */
static NOINLINE bool
read_other(struct call *call, size_t row, struct value *value)
{
	struct batch *const batch = call->frame->batch;
	const struct node *const node = call->node;
	struct number number;
	struct date date;

	*value = NO_VALUE;
	if (!read_date(batch, row, node->column, LENIENT, &date))
		return false;
	if (date.grain != GRAIN_MISSING)
		*value = value_of_date(date);
	else if (cell_is_missing(batch, row, node->column))
		return true;
	else if (node->parameter != PARAMETER_ANY &&
	    is_any_numeral(cell_text(batch, row, node->column))) {
		if (!read_number(batch, row, node->column, STRICT, &number))
			return false;
		*value = value_of_number(number);
	} else if (node->parameter == PARAMETER_ANY || node->tolerant)
		*value = cell_as_text(call, row);
	else
		return batch_fail(
		    batch, CELL_NOT_A_VALUE, row, node->column, NULL);
	return true;
}

static bool
read_cell(struct call *call, size_t k, bool may_be_number)
{
	struct batch *const batch = call->frame->batch;
	const size_t row = batch->selected[k], column = call->node->column;
	const struct text cell = cell_text(batch, row, column);
	struct number *const number = &call->out->numbers[call->rows[k]];
	struct value value;
	struct date date;

	*number = (struct number){ .kind = NUMBER_MISSING };
	if (cell.len == 0)
		return true;
	if (may_be_number && !date_parse_simple(cell, &date) &&
	    !read_number(batch, row, column, LENIENT, number))
		return false;
	if (number->kind != NUMBER_MISSING)
		return true;
	if (!read_other(call, row, &value))
		return false;
	vector_put(call->out, call->rows[k], &value);
	return true;
}

/* Passes 0.4% and 007 on as text: a number would lose the unit or the zeros. */
static void
keep_spellings(struct call *call)
{
	struct batch *const batch = call->frame->batch;

	for (size_t k = 0; k < call->count; k++) {
		const struct number number = call->out->numbers[call->rows[k]];

		if (!is_unboxed(number))
			continue;
		const struct text cell =
		    cell_text(batch, batch->selected[k], call->node->column);

		if (number.percent || is_code(cell)) {
			const struct value text =
			    cell_as_text(call, batch->selected[k]);

			vector_box(call->out, call->rows[k], &text);
		}
	}
}

/* Passes a long ID on as its digits, since a double would round it. */
static void
keep_long_integers(struct call *call)
{
	struct frame *const frame = call->frame;

	for (size_t k = 0; k < call->count; k++) {
		if (likely(
			call->out->numbers[call->rows[k]].kind != NUMBER_REAL))
			continue;
		const struct numeral numeral = spelling_of(frame->batch,
		    frame->batch->selected[k], call->node->column);

		if (!is_long_integer(&numeral))
			continue;
		frame->text.len = 0;
		numeral_format(&frame->text, &numeral, '.');
		const struct value digits = value_of_text(
		    arena_keep(&frame->arena, buffer_text(&frame->text)));

		vector_box(call->out, call->rows[k], &digits);
	}
}

/* Skips the bulk read of numbers if the first cell is a date. */
static bool
read_quantities(struct call *call)
{
	struct batch *const batch = call->frame->batch;
	const size_t column = call->node->column, count = call->count;
	const uint32_t *const rows = call->rows;
	struct number *const out = call->out->numbers;
	const struct number *numbers = NULL;

	if (type_of(batch->table,
		cell_text(batch, batch->selected[0], column)) != TYPE_DATE &&
	    (numbers = read_numbers(batch, column, LENIENT)) == NULL)
		return false;
	for (size_t k = 0; k < count; k++)
		if (likely(
			numbers != NULL && numbers[k].kind != NUMBER_MISSING))
			out[rows[k]] = numbers[k];
		else if (!read_cell(call, k, numbers == NULL))
			return false;
	if (call->node->passed)
		keep_spellings(call);
	if (call->node->parameter == PARAMETER_ANY)
		keep_long_integers(call);
	return true;
}

void
run_column(struct call *call)
{
	struct frame *const frame = call->frame;
	struct batch *const batch = frame->batch;
	const enum parameter_type parameter = call->node->parameter;
	const size_t arrays_used = batch->arrays_used;
	uint32_t *const all = batch->selected;

	if (call->count == 0)
		return;
	if (call->count < frame->count) {
		batch->selected =
		    buffer_array(&frame->selected, call->count, sizeof(*all));
		batch->count = call->count;
		for (size_t k = 0; k < call->count; k++)
			batch->selected[k] = all[call->rows[k]];
	}
	if (parameter == PARAMETER_TEXT)
		read_texts(call);
	else if (parameter == PARAMETER_DATE)
		frame->cell_failed = !read_as_dates(call);
	else
		frame->cell_failed = !read_quantities(call);
	batch->selected = all;
	batch->count = frame->count;
	batch->arrays_used = arrays_used;
}
