/* A heading is the row or rows above a table's data, which give its names. */
#ifndef WEIR_DIALECT_HEADING_H
#define WEIR_DIALECT_HEADING_H

#include "csv/parse/peek.h"

#define MAX_HEADER_ROWS 50

struct heading {
	struct row top; /* the first row, for recognizing a repeated header */
	struct row names;
	size_t rows;
};

/*
 * Reads the heading at *pos into a zeroed or used struct, and moves *pos past
 * it. `rows` is its number of rows, or 0 to detect that. The parser must have
 * been started in the file's dialect.
 */
void heading_read(struct heading *heading, struct source *source,
    struct parser *parser, struct file_position *pos, size_t rows);

#endif
