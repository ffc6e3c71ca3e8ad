/* The kernels that bring a table's columns, and constants, into a graph. */

#include "csv/column/values.h"
#include "lib/unicode/unicode.h"
#include "query/agg/kernel.h"

static bool
compute_cells(struct kernel_call *call)
{
	call->out.type = TYPE_CELLS;
	return true;
}

size_t
graph_column(struct graph *graph, size_t column)
{
	static const struct kernel kernel = { "cells", compute_cells,
		TYPE_CELLS };

	return graph_add_source(graph, &kernel, column, NULL);
}

static bool
compute_numbers(struct kernel_call *call)
{
	call->out =
	    vector_of_numbers(read_numbers(call->batch, call->column, STRICT));
	return call->out.items != NULL;
}

size_t
graph_numbers(struct graph *graph, size_t column)
{
	static const struct kernel kernel = { "numbers", compute_numbers,
		TYPE_NUMBER };

	return graph_add_source(graph, &kernel, column, NULL);
}

static bool
compute_times(struct kernel_call *call)
{
	call->out = vector_of_instants(read_times(call->batch, call->context));
	return call->out.items != NULL;
}

size_t
graph_times(struct graph *graph, const struct time_order *time)
{
	static const struct kernel kernel = { "times", compute_times,
		TYPE_INSTANT };

	return graph_add_source(graph, &kernel, NONE, time);
}

static bool
compute_constant(struct kernel_call *call)
{
	const struct wide_decimal *const value = call->context;
	struct wide_decimal *const items =
	    batch_array(call->batch, sizeof(*items));

	for (size_t i = 0; i < call->batch->count; i++)
		items[i] = *value;
	call->out = vector_of_wides(items);
	return true;
}

size_t
graph_constant(struct graph *graph, const struct wide_decimal *value)
{
	static const struct kernel kernel = { "constant", compute_constant,
		TYPE_WIDE };

	return graph_add_source(graph, &kernel, NONE, value);
}

static bool
compute_numbers_or_dates(struct kernel_call *call)
{
	enum type type;

	if (!read_type(call->batch, call->column, STRICT, &type))
		return false;
	if (type != TYPE_DATE)
		return compute_numbers(call);
	call->out =
	    vector_of_dates(read_dates(call->batch, call->column, STRICT));
	return call->out.items != NULL;
}

const struct kernel numbers_or_dates_kernel = { "numbers or dates",
	compute_numbers_or_dates, TYPE_NUMBER_OR_DATE,
	{ { TYPE_CELLS, PARAMETER(0) } } };

/*
 * Appends a cell, in plain form if it is a number or a date of its column's
 * type.
 */
static bool
add_spelling(struct buffer *out, struct batch *batch, size_t row, size_t column,
    enum type type)
{
	struct number number = { .kind = NUMBER_MISSING };
	struct date date = { .grain = GRAIN_MISSING };

	if ((type == TYPE_NUMBER &&
		!read_number(batch, row, column, LENIENT, &number)) ||
	    (type == TYPE_DATE &&
		!read_date(batch, row, column, LENIENT, &date)))
		return false;
	const struct text cell = trim_spaces(cell_text(batch, row, column));

	if (date.grain != GRAIN_MISSING)
		date_format(out, date);
	else if (number.kind == NUMBER_MISSING || is_code(cell))
		add_normal(out, cell, SAME_TEXT);
	else {
		const struct numeral numeral = spelling_of(batch, row, column);

		numeral_format(out, &numeral, '.');
	}
	return true;
}

/* In a column of text, NA is a name. In any other it is a missing value. */
static bool
read_texts(struct kernel_call *call, bool as_spellings)
{
	struct batch *const batch = call->batch;
	struct buffer *const bytes = call->scratch;
	struct text *const texts = batch_array(batch, sizeof(*texts));
	enum type type;

	if (!read_type(batch, call->column, LENIENT, &type))
		return false;
	bytes->len = 0;
	for (size_t i = 0; i < batch->count; i++) {
		const size_t row = batch->selected[i], start = bytes->len;

		texts[i].len = 0;
		if (type != TYPE_TEXT &&
		    cell_is_missing(batch, row, call->column))
			continue;
		if (!as_spellings)
			add_normal(bytes, cell_text(batch, row, call->column),
			    SAME_TEXT);
		else if (!add_spelling(bytes, batch, row, call->column, type))
			return false;
		texts[i].len = bytes->len - start;
	}
	buffer_point_texts(bytes, texts, batch->count);
	call->out = vector_of_texts(texts);
	return true;
}

static bool
compute_texts(struct kernel_call *call)
{
	return read_texts(call, false);
}

const struct kernel texts_kernel = { "texts", compute_texts, TYPE_TEXT,
	{ { TYPE_CELLS, PARAMETER(0) } },
	.scratch_size = sizeof(struct buffer) };

static bool
compute_spellings(struct kernel_call *call)
{
	return read_texts(call, true);
}

const struct kernel spellings_kernel = { "spellings", compute_spellings,
	TYPE_TEXT, { { TYPE_CELLS, PARAMETER(0) } },
	.scratch_size = sizeof(struct buffer) };

static bool
compute_timed_texts(struct kernel_call *call)
{
	const struct instant *const times = vector_instants(call->inputs[1]);
	const struct text *const texts = vector_texts(call->inputs[0]);

	call->out = *call->inputs[0];
	for (size_t i = 0; call->column != NONE && i < call->batch->count; i++)
		if (times[i].grain == GRAIN_MISSING && texts[i].len > 0)
			return refuse_timeless(call->batch,
			    call->batch->selected[i], call->column);
	return true;
}

const struct kernel timed_texts_kernel = { "timed texts", compute_timed_texts,
	TYPE_TEXT,
	{ { TYPE_TEXT, PARAMETER(0) }, { TYPE_INSTANT, PARAMETER(1) } } };

static bool
compute_needed(struct kernel_call *call)
{
	call->out = *call->inputs[0];
	if (messages.verbose)
		call->left_out[0] = count_missing(
		    vector_numbers(&call->out), call->batch->count);
	return true;
}

const struct kernel needed_kernel = { "needed", compute_needed, TYPE_NUMBER,
	{ { TYPE_NUMBER, PARAMETER(0) } }, { "missing value" } };
