/*
 * The columns of a second table, whose cells go at the end of the first table's
 * rows, as in csvlookup. Only some of those rows will be written, so the cells
 * that show a column's decimal mark may be lost. This keeps track of the marks.
 */
#ifndef WEIR_ROWS_APPENDED_H
#define WEIR_ROWS_APPENDED_H

#include "csv/column/evidence.h"
#include "query/rows/copy.h"

struct appended_column {
	size_t column;
	struct text name; /* in the output */
	bool marked[2];   /* it has an ambiguous cell such as 1.234, or 1,234 */
	enum convention assumed; /* their reading in the output */
};

/* A zeroed struct has no columns. */
struct appended {
	struct appended_column *columns;
	size_t count, capacity;
	const struct writer *writer;
	struct evidence evidence;
};

/* Add the columns, and then start, before the second table is read. */
void appended_add(struct appended *appended, size_t column, struct text name);
void appended_start(struct appended *appended, const struct table *table,
    const struct writer *writer);

/* For a map: appends a row's cells as they will be written. */
void appended_copy(const struct appended *appended, struct buffer *out,
    const struct batch *batch, size_t row);

/*
 * For a map: flags the few selected rows that can tell something about a
 * decimal mark. Returns a batch_array.
 */
const bool *appended_scan(const struct appended *appended, struct batch *batch);

/*
 * For a commit: notes the marks, and ends the tool if a cell would be misread.
 */
void appended_watch(
    struct appended *appended, struct batch *batch, const bool *flagged);

#endif
