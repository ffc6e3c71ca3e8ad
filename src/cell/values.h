/*
 * Cells as numbers and dates, for use in a map. On trouble these record it in
 * the batch and return false or NULL.
 */
#ifndef WEIR_CELL_VALUES_H
#define WEIR_CELL_VALUES_H

#include "table/batch.h"
#include "value/date.h"
#include "value/number.h"

#define NEITHER_NUMBER_NOR_DATE \
	"is neither a number nor a date; mend it, or use --na=WORD or --skip-bad"

/* Whether a cell of another type is a bad row, or as good as missing. */
enum strictness {
	STRICT,
	LENIENT
};

/* A vector with an item for each live row. */
struct number *read_numbers(struct batch *, size_t column, enum strictness);
struct date *read_dates(struct batch *, size_t column, enum strictness);

bool read_number(struct batch *, size_t row, size_t column, enum strictness,
    struct number *);
bool read_date(
    struct batch *, size_t row, size_t column, enum strictness, struct date *);

/* The spelling of a cell that has just been read as a number. */
struct numeral spelling_of(struct batch *, size_t row, size_t column);

/* Lets the live rows settle the column's convention, read or not. */
bool survey(struct batch *, size_t column, enum type);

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
