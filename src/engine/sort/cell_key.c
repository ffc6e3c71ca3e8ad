/* Sort keys for text, number and date cells. */

#include "engine/sort/cell_key.h"
#include "lib/unicode/unicode.h"
#include "lib/value/key.h"

bool
key_column_read(
    struct key_column *key, struct batch *batch, enum strictness strictness)
{
	if (key->type == TYPE_NUMBER) {
		key->numbers = read_numbers(batch, key->column, strictness);
		return key->numbers != NULL;
	}
	if (key->type != TYPE_DATE)
		return true;
	struct date *const dates = read_dates(batch, key->column, strictness);

	if (dates != NULL && is_period(key->period))
		period_cut_all(dates, batch->count, key->period);
	key->dates = dates;
	return dates != NULL;
}

static bool
add_text_key(struct buffer *out, struct text cell, bool ignores_case)
{
	const size_t start = out->len;

	/* The fast path excludes control bytes, which key_end_text escapes. */
	if (cell.len > 0 && is_plain_ascii(cell, ' ')) {
		char *const key = buffer_room(out, cell.len);

		*copy_padded(key, cell) = '\0';
		for (size_t i = 0; ignores_case && i < cell.len; i++)
			if (key[i] >= 'A' && key[i] <= 'Z')
				key[i] = (char)(key[i] - 'A' + 'a');
		out->len += cell.len + 1;
		return true;
	}
	if (add_normal(out, cell, ignores_case ? SAME_LETTERS : SAME_TEXT)
		.len == 0)
		return false;
	key_end_text(out, start);
	return true;
}

/* A double has lost digits, so its key is made from the cell's text. */
static bool
add_number_key(struct buffer *out, const struct key_column *key,
    struct batch *batch, size_t index)
{
	const struct number number = key->numbers[index];

	if (number.kind == NUMBER_EXACT)
		key_add_exact(out, number);
	else if (number.kind != NUMBER_MISSING) {
		const struct numeral numeral =
		    spelling_of(batch, batch->selected[index], key->column);

		key_add_numeral(out, &numeral);
	}
	return number.kind != NUMBER_MISSING;
}

bool
add_cell_key(struct buffer *out, const struct key_column *key,
    struct batch *batch, size_t index)
{
	if (key->type == TYPE_TEXT)
		return add_text_key(out,
		    cell_text(batch, batch->selected[index], key->column),
		    key->ignores_case);
	if (key->type == TYPE_NUMBER)
		return add_number_key(out, key, batch, index);
	if (key->type != TYPE_DATE || key->dates[index].grain == GRAIN_MISSING)
		return false;
	key_add_date(out, key->dates[index]);
	return true;
}
