/*
 * Cells as numbers and dates, for use in a map. On trouble these record it in
 * the batch and return false or NULL.
 */
#ifndef WEIR_COLUMN_VALUES_H
#define WEIR_COLUMN_VALUES_H

#include "csv/column/convention.h"
#include "csv/read/batch.h"
#include "lib/date/date.h"
#include "lib/number/number.h"
#include "lib/number/numeral.h"

/* What the readers of numbers and of dates share. */

/* Whether a cell of another type is a bad row, or as good as missing. */
enum strictness {
	STRICT,
	LENIENT
};

INLINE enum convention
convention_of(const struct batch *batch, size_t column, enum type type)
{
	const struct column *const known = &batch->table->columns[column];

	return type == TYPE_NUMBER ? known->decimal.convention :
				     known->order.convention;
}

/* Whether the fast readers may be used. They know no --na word. */
INLINE bool
can_parse_fast(const struct table *table)
{
	return table->simd->read_numbers != NULL && !table->missing_looks_real;
}

/* For a cell that did not parse: true if it is to count as missing. */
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

/*
 * Cells as numbers. On trouble these return false or NULL. To a lenient caller,
 * the rare spellings are text.
 */

/* A vector with an item for each live row. */
struct number *read_numbers(struct batch *, size_t column, enum strictness);

bool read_number(struct batch *, size_t row, size_t column, enum strictness,
    struct number *);

/* The spelling of a cell that has just been read as a number. */
struct numeral spelling_of(struct batch *, size_t row, size_t column);

/* Cells as dates. On trouble these return false or NULL. */

/* A vector with an item for each live row. */
struct date *read_dates(struct batch *, size_t column, enum strictness);

bool read_date(
    struct batch *, size_t row, size_t column, enum strictness, struct date *);

/* Lets the live rows settle the column's convention, read or not. */
bool infer_from_rows(struct batch *, size_t column, enum type);

/*
 * The column's type, which only a lenient caller lets be text. If it is
 * unknown, every live cell is missing.
 */
bool read_type(struct batch *, size_t column, enum strictness, enum type *);

INLINE bool
cell_is_missing(struct batch *batch, size_t row, size_t column)
{
	return is_missing(
	    cell_text(batch, row, column), &batch->table->options->missing);
}

#endif
