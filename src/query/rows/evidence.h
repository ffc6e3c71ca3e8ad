/* What a table's cells show of its decimal marks, as a reader would take it. */
#ifndef WEIR_ROWS_EVIDENCE_H
#define WEIR_ROWS_EVIDENCE_H

#include "csv/column/convention.h"
#include "csv/column/lookahead.h"

struct evidence {
	struct dialect dialect;
	size_t width;
	enum convention
	    *conventions; /* of each column's first cell that has only one */
	unsigned seen;    /* a bit for each way that an early row has shown */
};

/* Readies a zeroed or used one. */
void evidence_start(struct evidence *, struct dialect, size_t width);

/*
 * How a cell reads as a number, or CONVENTION_NONE if it has no point or comma.
 */
enum convention cell_decimal_mark(struct text cell);

void evidence_add(
    struct evidence *, size_t column, enum convention, bool early);

/* Adds every cell of an early row, by its place in the file. */
void evidence_add_row(struct evidence *, const struct batch *, size_t row);

/*
 * How a number such as 1.234, with this mark in it, is read in the column:
 * by its own cells, the other columns or the separator. CONVENTION_NONE is an
 * error.
 */
enum convention evidence_reading(
    const struct evidence *, size_t column, char mark);

/* Whether a cell such as 1,234 means another number under that separator. */
bool separator_changes_meaning(
    const struct table *, struct dialect to, struct text cell);

#endif
