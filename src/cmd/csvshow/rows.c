/*
 * Reads the rows for a form that people read, and applies -p.
 *
 * A whole number gains decimals only if its column has some. So that the first
 * rows agree with each other, they are held back, each cell both as it came and
 * as it would be rounded. Every other row is copied in the same way, because
 * the text of a quoted cell lasts only until the next cell is read.
 */

#include <float.h>
#include <math.h>

#include "cmd/csvshow/show.h"
#include "csv/column/values.h"
#include "lib/base/io.h"
#include "lib/base/memory.h"
#include "query/check/checks.h"

/* The first rows are shown if the input pauses this long. */
#define IDLE_MS 500

static const struct form *form;
static size_t decimals, column_count;
static bool *has_decimals; /* by column */
static struct text *cells; /* the row that the form is given */

static struct buffer held; /* for each cell, two lengths and then two texts */
static size_t held_rows;
static bool released; /* later rows need not be held */
static bool flushed;  /* nor will the form hold them */

/* The scratch has each column's numbers, or NULL if it holds something else. */
static bool
map(void *context, struct batch *batch, void *scratch)
{
	const struct number **const numbers = scratch;

	(void)context;
	for (size_t i = 0; decimals != NONE && i < column_count; i++) {
		enum type type;

		numbers[i] = NULL;
		if (!read_type(batch, i, LENIENT, &type) ||
		    (type == TYPE_NUMBER &&
			(numbers[i] = read_numbers(batch, i, LENIENT)) == NULL))
			return false;
	}
	return true;
}

/* Replaces the digits, and keeps a sign, a currency or a % around them. */
static void
add_rounded(struct text cell, struct number number, char mark)
{
	const struct wide_decimal size = wide_abs(wide_of(number));
	const struct value value = value_of_wide(size);
	const bool vanishes = wide_sign(wide_round(size, (int)decimals)) == 0;
	size_t start = 0, end = cell.len;

	while (!is_digit(cell.data[start]) &&
	    (cell.data[start] != mark || !is_digit(cell.data[start + 1])))
		start++;
	while (!is_digit(cell.data[end - 1]) && cell.data[end - 1] != mark)
		end--;
	for (size_t i = 0; i < start; i++)
		if (!vanishes || cell.data[i] != '-')
			buffer_add_byte(&held, cell.data[i]);
	const size_t digits = held.len;

	value_format(&held, &value, (struct notation){ decimals, .mark = '.' });
	if (decimals > 0 && held.len - digits > decimals)
		held.data[held.len - decimals - 1] = mark;
	buffer_add(&held, text_after(cell, end));
}

static void
hold_cell(struct batch *batch, size_t index, size_t column,
    const struct number *numbers)
{
	const size_t row = batch->selected[index], start = held.len;
	const struct text cell = cell_text(batch, row, column);
	size_t lengths[2] = { cell.len, 0 };

	buffer_add_bytes(&held, lengths, sizeof(lengths));
	buffer_add(&held, cell);
	if (numbers == NULL || numbers[index].kind == NUMBER_MISSING)
		return;
	has_decimals[column] |= spelling_of(batch, row, column).scale > 0;
	/* A number too long to hold exactly must not gain invented digits. */
	if (numbers[index].kind == NUMBER_REAL &&
	    fabs(number_to_double(numbers[index])) >=
		pow(10, DBL_DIG - (double)decimals))
		return;
	add_rounded(cell, numbers[index],
	    mark_character(convention_of(batch, column, TYPE_NUMBER)));
	lengths[1] = held.len - start - sizeof(lengths) - cell.len;
	memcpy(held.data + start, lengths, sizeof(lengths));
}

static void
release(void)
{
	struct text rest = buffer_text(&held);

	for (; held_rows > 0; held_rows--) {
		for (size_t i = 0; i < column_count; i++) {
			size_t lengths[2];

			memcpy(lengths, rest.data, sizeof(lengths));
			rest = text_after(rest, sizeof(lengths));
			cells[i] = has_decimals[i] && lengths[1] > 0 ?
			    text_head(
				text_after(rest, lengths[0]), lengths[1]) :
			    text_head(rest, lengths[0]);
			rest = text_after(rest, lengths[0] + lengths[1]);
		}
		form->row(cells);
	}
	held.len = 0;
	released = true;
}

static void
flush(void)
{
	release();
	flushed = true;
	if (form->flush != NULL)
		form->flush();
}

static bool
commit(void *context, struct batch *batch, void *scratch)
{
	const struct number *const *const numbers = scratch;

	checks_rows(context, &(struct checked_rows){ batch });
	for (size_t i = 0; i < batch->count; i++) {
		for (size_t column = 0; column < column_count; column++)
			hold_cell(batch, i, column, numbers[column]);
		if (++held_rows >= MAX_HELD_ROWS || released ||
		    decimals == NONE || held.len >= MAX_HELD_BYTES)
			release();
	}
	if (!flushed && !readable_within(batch->table->source.fd, IDLE_MS))
		flush();
	return true;
}

void
show_rows(struct table *table, const struct form *chosen, size_t precision)
{
	struct checks *const checks =
	    checks_for((struct check_subject){ .table = table });
	const struct tool tool = { map, commit, .context = checks,
		.checks = checks, .single_threaded = true,
		.scratch_size = table->header.count * sizeof(struct number *) };

	form = chosen;
	decimals = precision;
	column_count = table->header.count;
	has_decimals = allocate(column_count, sizeof(*has_decimals));
	cells = allocate(column_count, sizeof(*cells));
	form->start(table);
	run_tool(table, &tool);
	flush();
	if (form->end != NULL)
		form->end();
}
