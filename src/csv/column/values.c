/* Asks, from within a map, for a column's convention or type to be inferred. */

#include "csv/column/values.h"
#include "lib/date/date_parse.h"

/*
 * Searching every row for a decisive date would slow clean files. The limit is
 * safe because an undecided date is an error. Numbers have no limit, because an
 * undecided number would silently get a default.
 */
#define MAX_DATE_INFERENCE_ROWS 100000

bool
infer_from_rows(struct batch *batch, size_t column, enum type type)
{
	if (convention_of(batch, column, type) != CONVENTION_NONE ||
	    batch->count == 0 ||
	    (type == TYPE_NUMBER && !batch_may_hold(batch, '.') &&
		!batch_may_hold(batch, ',')))
		return true;
	const struct cursor cursor = cursor_on(batch, column);

	for (size_t i = 0; i < batch->count &&
	     (type == TYPE_NUMBER ||
		 batch->first_row + batch->selected[i] <
		     MAX_DATE_INFERENCE_ROWS);
	     i++) {
		const struct text cell =
		    unquoted(raw_cell(cursor, batch->selected[i]));

		if (decisive_convention(batch->table, type, cell) !=
		    CONVENTION_NONE)
			return count_as_missing(
			    batch, batch->selected[i], column, type, STRICT);
	}
	return true;
}

bool
read_type(
    struct batch *batch, size_t column, enum strictness mode, enum type *type)
{
	const struct column *const known = &batch->table->columns[column];

	*type = known->type;
	if (*type == TYPE_TEXT && mode == STRICT) /* a rare spelling */
		*type = known->rare_date ? TYPE_DATE : TYPE_NUMBER;
	for (size_t i = 0; *type == TYPE_NONE && i < batch->count; i++) {
		const size_t row = batch->selected[i];
		const struct text cell = cell_text(batch, row, column);
		const enum type own = type_of(batch->table, cell);

		if (mode == STRICT && cell_is_missing(batch, row, column))
			continue;
		if (own == TYPE_TEXT && mode == STRICT &&
		    !is_any_numeral(cell) && !is_any_date(cell))
			return batch_fail(
			    batch, CELL_NOT_A_VALUE, row, column, NULL);
		/* NA is missing among numbers, but a name among names. */
		if (own != TYPE_NONE ||
		    (mode == LENIENT && !known->all_missing && !is_blank(cell)))
			return batch_defer(batch,
			    (struct cell_error){
				CELL_NEEDS_TYPE, row, column });
	}
	return true;
}
