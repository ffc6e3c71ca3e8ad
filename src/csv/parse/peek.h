/* Reading rows from a source without taking them from it. */
#ifndef WEIR_PARSE_PEEK_H
#define WEIR_PARSE_PEEK_H

#include "csv/parse/dialect.h"
#include "csv/parse/source.h"

/* Where a row starts among the source's pending bytes. */
struct file_position {
	size_t at, line;
	bool after_cr;
};

/* Parses the row at a place, and moves that past it; false at the end. */
bool peek_row(struct source *, struct parser *, struct file_position *);

/* Likewise, but an error is an end too, and is left for its turn. */
bool glance_at_row(struct source *, struct parser *, struct file_position *);

/* Likewise for the next row that is no blank line. */
bool peek_filled_row(struct source *, struct parser *, struct file_position *);

/* Passes a physical line, whatever its quotes, and may drop what is above. */
bool skip_line(struct source *, struct file_position *);

#endif
