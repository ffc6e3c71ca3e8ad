/* Columns of a second table, whose cells go at the end of the first's rows. */
#ifndef WEIR_ROWS_APPENDED_H
#define WEIR_ROWS_APPENDED_H

#include "csv/column/evidence.h"
#include "query/rows/copy.h"

struct appended_column {
	size_t column;
	struct text name;        /* in the output */
	bool marked[2];          /* it has a cell such as 1.234, or 1,234 */
	enum convention assumed; /* for those, by the output's separator */
};

/* Zero it, add the columns, and start it. */
struct appended {
	struct appended_column *columns;
	size_t count, capacity;
	const struct writer *writer;
	struct evidence evidence;
};

void appended_add(struct appended *, size_t column, struct text name);
void appended_start(
    struct appended *, const struct table *, const struct writer *);

/* Appends a row's cells as they will be written. */
void appended_copy(
    const struct appended *, struct buffer *, const struct batch *, size_t row);

/*
 * Learns the columns' decimal marks, at a turn. The cells that settle a column
 * may never be written, so a cell that needs them ends the tool.
 */
void appended_watch(struct appended *, struct batch *);

#endif
