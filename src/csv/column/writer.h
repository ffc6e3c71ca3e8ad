/*
 * Writes cells as CSV. Each cell is appended with a separator after it, and
 * end_row turns the last separator into the line end. A map may call these
 * functions on a buffer of its own.
 */
#ifndef WEIR_COLUMN_WRITER_H
#define WEIR_COLUMN_WRITER_H

#include "csv/read/batch.h"

struct writer {
	struct dialect dialect;
	char mark; /* the decimal mark of numbers that a row filter computes */
};

INLINE char
usual_mark(struct dialect dialect)
{
	return dialect_family(dialect) == ';' ? ',' : '.';
}

/* For a row filter: -D's separator, or else the input's. */
struct writer writer_like(const struct table *table, size_t columns);

/* For a summary: -D's separator, or else a comma. */
struct writer writer_for_summary(
    const struct table_options *options, size_t columns);

/* These quote where necessary. write_name is for the header. */
void write_text(
    struct buffer *out, const struct writer *writer, struct text text);
void write_name(
    struct buffer *out, const struct writer *writer, struct text name);

/*
 * Ends a number or date that was formatted into `out` from offset `start`, and
 * quotes it if necessary.
 */
void end_value(struct buffer *out, const struct writer *writer, size_t start);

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
