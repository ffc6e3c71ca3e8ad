/* Reads cells as numbers: by a SIMD reader first, and one by one if refused. */

#include "csv/column/values.h"

/* While the convention is unknown, the fast readers take whole numbers only. */
INLINE char
fast_mark(enum convention convention)
{
	return (char)(convention == CONVENTION_NONE ?
		'\0' :
		mark_character(convention));
}

INLINE bool
parse_number(struct batch *batch, size_t row, size_t column,
    enum strictness mode, struct number *number)
{
	const enum convention convention =
	    convention_of(batch, column, TYPE_NUMBER);
	const struct text cell = cell_text(batch, row, column);
	struct numeral numeral;

	if (can_parse_fast(batch->table) &&
	    number_parse_simple(cell, fast_mark(convention), number))
		return true;
	*number = (struct number){ .kind = NUMBER_MISSING };
	if (is_missing(cell, &batch->table->options->missing))
		return true;
	if (!(mode == LENIENT ? numeral_parse : numeral_parse_any)(
		cell, mark_character(convention), &numeral) ||
	    (convention == CONVENTION_NONE && numeral.marked))
		return count_as_missing(batch, row, column, TYPE_NUMBER, mode);
	*number = number_from_numeral(&numeral);
	batch->has_currency |= numeral.currency.len > 0;
	return true;
}

/*
 * Unless the separator is a comma, 1.234 or 1,234 in a column that also has 900
 * may mean 1234. Raises a cell error if the number adds a bit to `seen`, so
 * that the commit records the evidence.
 */
static bool
check_mark_evidence(struct batch *batch, size_t row, size_t column,
    unsigned seen, struct number number)
{
	const int64_t size = number.digits < 0 ? -number.digits : number.digits;
	const bool exact = number.kind == NUMBER_EXACT;
	const unsigned evidence =
	    exact && number.scale == 0 ? SEEN_WHOLE : SEEN_PROOF;

	if (number.kind == NUMBER_MISSING || (seen & evidence) != 0 ||
	    (exact && number.scale == 3 && size >= 1000 && size < 1000000))
		return true;
	return batch_defer(batch,
	    (struct cell_error){
		CELL_NEW_EVIDENCE, row, column, .seen = evidence });
}

bool
read_number(struct batch *batch, size_t row, size_t column,
    enum strictness mode, struct number *number)
{
	const unsigned seen = batch->table->columns[column].seen;

	return parse_number(batch, row, column, mode, number) &&
	    (seen >= SEEN_PROOF ||
		check_mark_evidence(batch, row, column, seen, *number));
}

struct number *
read_numbers(struct batch *batch, size_t column, enum strictness mode)
{
	const struct table *const table = batch->table;
	struct number *const numbers = batch_array(batch, sizeof(*numbers));
	const unsigned seen = table->columns[column].seen;
	const char mark = fast_mark(convention_of(batch, column, TYPE_NUMBER));
	const bool fast = can_parse_fast(table);

	if (!fast ||
	    !table->simd->read_numbers(cursor_on(batch, column),
		batch->selected, batch->count, mark, batch->scan.quoted,
		numbers))
		for (size_t i = 0, count = batch->count; i < count; i++)
			if ((!fast || numbers[i].kind == NUMBER_REFUSED) &&
			    !parse_number(batch, batch->selected[i], column,
				mode, &numbers[i]))
				return NULL;
	for (size_t i = 0; seen < SEEN_PROOF && i < batch->count; i++)
		if (!check_mark_evidence(
			batch, batch->selected[i], column, seen, numbers[i]))
			return NULL;
	return numbers;
}

struct numeral
spelling_of(struct batch *batch, size_t row, size_t column)
{
	struct numeral numeral;

	numeral_parse_any(cell_text(batch, row, column),
	    mark_character(convention_of(batch, column, TYPE_NUMBER)),
	    &numeral);
	return numeral;
}
