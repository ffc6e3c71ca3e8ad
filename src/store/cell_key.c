#include "store/cell_key.h"
#include "value/key.h"

static bool
add_number_key(struct buffer *out, struct batch *batch, size_t row,
    size_t column, enum strictness strictness)
{
	struct number number;

	if (!read_number(batch, row, column, strictness, &number))
		return false;
	if (number.kind == NUMBER_EXACT)
		key_add_exact(out, number);
	else if (number.kind == NUMBER_REAL) {
		const struct numeral numeral = spelling_of(batch, row, column);

		key_add_numeral(out, &numeral);
	}
	return true;
}

bool
add_cell_key(struct buffer *out, struct batch *batch, size_t row, size_t column,
    enum type type, enum strictness strictness)
{
	const size_t start = out->len;
	struct date date;

	if (type == TYPE_NUMBER)
		return add_number_key(out, batch, row, column, strictness);
	if (type == TYPE_DATE) {
		if (!read_date(batch, row, column, strictness, &date))
			return false;
		if (date.grain != GRAIN_MISSING)
			key_add_date(out, date);
	} else if (type == TYPE_TEXT &&
	    add_normal(out, cell_text(batch, row, column), SAME_TEXT).len > 0)
		key_end_text(out, start);
	return true;
}
