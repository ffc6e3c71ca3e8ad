/*
 * Reads cells as numbers and dates, for use in a map. For example:
 *
 *	const struct number *prices = read_numbers(batch, column, STRICT);
 *
 *	if (prices == NULL)
 *		return false;
 *
 * A function that returns NULL or false has recorded a cell error in the batch,
 * and the map must return false. The cell need not be bad: 1,234 fails until
 * the column's decimal mark is known. The commit then infers the mark, and runs
 * the map again. A missing value is no error, and gives NUMBER_MISSING or
 * GRAIN_MISSING.
 *
 * An array that is returned has an item for each selected row. It belongs to
 * the batch, and lasts until the next batch_select.
 */
#ifndef WEIR_COLUMN_VALUES_H
#define WEIR_COLUMN_VALUES_H

#include "csv/column/convention.h"
#include "csv/read/batch.h"
#include "lib/date/date.h"
#include "lib/number/number.h"
#include "lib/number/numeral.h"

/* How a cell of another type is treated. */
enum strictness {
	STRICT, /* it makes a bad row */
	LENIENT /* it counts as missing, as does a rarely spelled number */
};

struct number *read_numbers(
    struct batch *batch, size_t column, enum strictness mode);
bool read_number(struct batch *batch, size_t row, size_t column,
    enum strictness mode, struct number *number);

/* Returns the spelling of a cell that has just been read as a number. */
struct numeral spelling_of(struct batch *batch, size_t row, size_t column);

/* These give dates in the tool's time zone, if one is set. */
struct date *read_dates(
    struct batch *batch, size_t column, enum strictness mode);
bool read_date(struct batch *batch, size_t row, size_t column,
    enum strictness mode, struct date *date);

/*
 * Gets the column's type, which is TYPE_TEXT only under LENIENT. TYPE_NONE
 * means that the type is still unknown, and every selected cell is missing.
 */
bool read_type(
    struct batch *batch, size_t column, enum strictness mode, enum type *type);

/*
 * Has the column's convention inferred if it is unknown and a selected cell
 * decides it. This is for a map that may not read all of those cells.
 */
bool infer_from_rows(struct batch *batch, size_t column, enum type type);

INLINE bool
cell_is_missing(struct batch *batch, size_t row, size_t column)
{
	return is_missing(
	    cell_text(batch, row, column), &batch->table->options->missing);
}

/* The rest is shared by the readers of numbers and of dates. */

INLINE enum convention
convention_of(const struct batch *batch, size_t column, enum type type)
{
	const struct column *const known = &batch->table->columns[column];

	return type == TYPE_NUMBER ? known->decimal.convention :
				     known->order.convention;
}

/* The fast readers ignore --na, so no --na word may look like a value. */
INLINE bool
can_parse_fast(const struct table *table)
{
	return table->simd->read_numbers != NULL && !table->na_is_value;
}

/*
 * Handles a cell that did not parse. Returns true if the cell is to count as
 * missing, and otherwise records a cell error.
 */
INLINE bool
count_as_missing(struct batch *batch, size_t row, size_t column, enum type type,
    enum strictness mode)
{
	const struct text cell = cell_text(batch, row, column);

	if (mode == LENIENT &&
	    (type == TYPE_NUMBER ?
		    !is_usual_numeral(cell) :
		    cell_convention(type, cell) == CONVENTION_NONE))
		return true;
	return batch_defer(batch,
	    (struct cell_error){
		type == TYPE_NUMBER ? CELL_BAD_NUMBER : CELL_BAD_DATE, row,
		column });
}

#endif
