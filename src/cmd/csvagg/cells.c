#include "cmd/csvagg/aggregate.h"

/* 007 is an id, whatever it would add up to. */
static bool
is_padded_with_zeros(struct text cell)
{
	return text_take(&cell, "0") && cell.len > 0 && is_digit(cell.data[0]);
}

static bool
add_value(struct buffer *out, struct batch *batch, size_t row, size_t column,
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
	else if (number.kind == NUMBER_MISSING || is_padded_with_zeros(cell))
		add_normal(out, cell, SAME_TEXT);
	else {
		const struct numeral numeral = spelling_of(batch, row, column);

		numeral_format(out, &numeral, '.');
	}
	return true;
}

/* In a column of names, NA is one; elsewhere it is a missing value. */
static bool
read_texts(
    struct batch *batch, size_t column, enum input input, struct cells *cells)
{
	struct buffer *const out = &cells->texts;

	cells->ends = batch_vector(batch, sizeof(*cells->ends));
	out->len = 0;
	for (size_t i = 0; i < batch->count;
	     cells->ends[i++] = (uint32_t)out->len) {
		const size_t row = batch->live[i];

		if (cells->type != TYPE_TEXT &&
		    cell_is_missing(batch, row, column))
			continue;
		if (input == INPUT_TEXTS)
			add_normal(
			    out, cell_text(batch, row, column), SAME_TEXT);
		else if (!add_value(out, batch, row, column, cells->type))
			return false;
	}
	return true;
}

bool
read_cells(
    struct batch *batch, size_t column, enum input input, struct cells *cells)
{
	cells->type = TYPE_NUMBER;
	if (input == INPUT_NOTHING)
		return true;
	if (input != INPUT_NUMBERS &&
	    !read_type(batch, column, input == INPUT_ORDERED ? STRICT : LENIENT,
		&cells->type))
		return false;
	if (input >= INPUT_TEXTS)
		return read_texts(batch, column, input, cells);
	if (cells->type == TYPE_DATE)
		return (cells->dates = read_dates(batch, column, STRICT)) !=
		    NULL;
	return (cells->numbers = read_numbers(batch, column, STRICT)) != NULL;
}
