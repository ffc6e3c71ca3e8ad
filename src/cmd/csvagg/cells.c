#include "cmd/csvagg/csvagg.h"
#include "csv/column/values.h"
#include "lib/unicode/unicode.h"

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
read_texts(struct batch *batch, size_t column, bool as_values,
    struct kernel_vector *out)
{
	struct texts *const texts = out->scratch;
	struct buffer *const bytes = &texts->bytes;

	if (!read_type(batch, column, LENIENT, &out->type))
		return false;
	out->items = texts;
	texts->ends = batch_array(batch, sizeof(*texts->ends));
	bytes->len = 0;
	for (size_t i = 0; i < batch->count;
	     texts->ends[i++] = (uint32_t)bytes->len) {
		const size_t row = batch->selected[i];

		if (out->type != TYPE_TEXT &&
		    cell_is_missing(batch, row, column))
			continue;
		if (!as_values)
			add_normal(
			    bytes, cell_text(batch, row, column), SAME_TEXT);
		else if (!add_value(bytes, batch, row, column, out->type))
			return false;
	}
	return true;
}

static bool
compute_texts(struct batch *batch, const struct kernel_vector *const *of,
    struct kernel_vector *out)
{
	return read_texts(batch, of[0]->column, false, out);
}

const struct kernel texts_kernel = { compute_texts, { PARAMETER(COLUMN) },
	.scratch_size = sizeof(struct texts) };

static bool
compute_values(struct batch *batch, const struct kernel_vector *const *of,
    struct kernel_vector *out)
{
	if (!read_texts(batch, of[0]->column, true, out))
		return false;
	const struct instant *const times = of[1] != NULL ? of[1]->items : NULL;

	for (size_t i = 0; times != NULL && i < batch->count; i++)
		if (times[i].grain == GRAIN_MISSING &&
		    text_at(out->items, i).len > 0)
			return refuse_timeless(
			    batch, batch->selected[i], of[0]->column);
	return true;
}

const struct kernel values_kernel = { compute_values,
	{ PARAMETER(COLUMN), PARAMETER(EXTRA_PARAMETER) },
	.scratch_size = sizeof(struct texts) };

static bool
compute_ordered(struct batch *batch, const struct kernel_vector *const *of,
    struct kernel_vector *out)
{
	if (!read_type(batch, of[0]->column, STRICT, &out->type))
		return false;
	if (out->type == TYPE_DATE)
		out->items = read_dates(batch, of[0]->column, STRICT);
	else
		out->items = read_numbers(batch, of[0]->column, STRICT);
	return out->items != NULL;
}

const struct kernel ordered_kernel = { compute_ordered, { PARAMETER(COLUMN) } };
