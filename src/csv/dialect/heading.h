/* The rows that head a table, and the column names that they come to. */
#ifndef WEIR_DIALECT_HEADING_H
#define WEIR_DIALECT_HEADING_H

#include "csv/parse/peek.h"

#define MAX_HEADER_ROWS 50

struct heading {
	struct row top; /* as the file has it, to know it when it comes again */
	struct row names;
	size_t rows;
};

/*
 * Reads the heading at a place, and moves that past it. `rows` is how many it
 * has, or 0 to find out. The parser must be started in the file's dialect.
 */
void heading_read(struct heading *, struct source *, struct parser *,
    struct file_position *, size_t rows);

#endif
