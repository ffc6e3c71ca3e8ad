/*
 * Cells as numbers and dates, for use in a map. On trouble these record it in
 * the batch and return false or NULL.
 */
#ifndef WEIR_COLUMN_VALUES_H
#define WEIR_COLUMN_VALUES_H

#include "csv/column/dates.h"
#include "csv/column/numbers.h"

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
