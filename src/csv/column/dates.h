/* Cells as dates. On trouble these return false or NULL. */
#ifndef WEIR_COLUMN_DATES_H
#define WEIR_COLUMN_DATES_H

#include "csv/column/reading.h"
#include "lib/date/date.h"

/* A vector with an item for each live row. */
struct date *read_dates(struct batch *, size_t column, enum strictness);

bool read_date(
    struct batch *, size_t row, size_t column, enum strictness, struct date *);

#endif
