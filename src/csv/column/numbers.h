/*
 * Cells as numbers. On trouble these return false or NULL. To a lenient caller,
 * the rare spellings are text.
 */
#ifndef WEIR_COLUMN_NUMBERS_H
#define WEIR_COLUMN_NUMBERS_H

#include "csv/column/reading.h"
#include "lib/number/number.h"

/* A vector with an item for each live row. */
struct number *read_numbers(struct batch *, size_t column, enum strictness);

bool read_number(struct batch *, size_t row, size_t column, enum strictness,
    struct number *);

/* The spelling of a cell that has just been read as a number. */
struct numeral spelling_of(struct batch *, size_t row, size_t column);

#endif
