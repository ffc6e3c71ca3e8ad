/*
 * Cells to CSV. Each cell is written with a separator after it, and end_row
 * turns the last of those into the line end.
 */
#ifndef WEIR_COLUMN_WRITER_H
#define WEIR_COLUMN_WRITER_H

#include "csv/read/batch.h"

struct writer {
	struct dialect dialect;
	char mark; /* for the numbers that a row filter computes */
};

INLINE char
usual_mark(struct dialect dialect)
{
	return dialect_family(dialect) == ';' ? ',' : '.';
}

/* For a row filter: -D's separator, or else the input's. */
struct writer writer_like(const struct table *, size_t columns);

/* For a summary: -D's separator, or else a comma. */
struct writer writer_for_summary(const struct table_options *, size_t columns);

void write_text(struct buffer *, const struct writer *, struct text);
void write_name(struct buffer *, const struct writer *, struct text);

/* Ends a number or a date that was formatted in place from `start`. */
void end_value(struct buffer *, const struct writer *, size_t start);

INLINE void
end_row(struct buffer *out)
{
	out->data[out->len - 1] = '\n';
}

INLINE void
end_row_with_crlf(struct buffer *out)
{
	out->len--;
	buffer_add_string(out, "\r\n");
}

#endif
