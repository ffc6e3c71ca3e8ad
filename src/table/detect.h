/* Finds a file's header and dialect, past any titles above them. */
#ifndef WEIR_TABLE_DETECT_H
#define WEIR_TABLE_DETECT_H

#include "table/table.h"

/*
 * Leaves the source and the table's parser at the first row of data. A NULL
 * binder asks for the columns that were used in the table's first file.
 */
void detect_header(struct table *, struct header *, binder *);

/* Parses the pending row at an offset, and moves that on; false at the end. */
bool peek_row(struct source *, struct parser *, size_t *at);

/* How many are numbers or dates, as the names in a header seldom are. */
size_t count_values(const struct text *cells, size_t count);

#endif
