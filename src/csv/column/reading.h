/* What the readers of numbers and of dates share. */
#ifndef WEIR_COLUMN_READING_H
#define WEIR_COLUMN_READING_H

#include "csv/column/convention.h"
#include "csv/read/batch.h"
#include "lib/number/numeral.h"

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
    enum strictness strictness)
{
	const struct text cell = cell_text(batch, row, column);

	if (strictness == LENIENT &&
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
