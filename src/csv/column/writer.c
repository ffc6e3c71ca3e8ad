/* Writes cells as CSV. */

#include "csv/column/writer.h"

static struct writer
writer_for(const struct table_options *options, char usual, size_t columns)
{
	const char given = options->output_separator;
	const struct dialect dialect = {
		.separator = given != '\0' ? given : usual, .split = columns > 1
	};

	return (struct writer){ dialect, usual_mark(dialect) };
}

struct writer
writer_like(const struct table *table, size_t columns)
{
	const struct table_options *const options = table->options;
	struct writer writer =
	    writer_for(options, table->dialect.separator, columns);

	if (options->decimal == CONVENTION_POINT)
		writer.mark = '.';
	return writer;
}

struct writer
writer_for_summary(const struct table_options *options, size_t columns)
{
	return writer_for(options, ',', columns);
}

static void
write_cell(struct buffer *out, const struct writer *writer, struct text text,
    bool always_quoted)
{
	const struct dialect dialect = writer->dialect;

	if (always_quoted ||
	    needs_quotes(text, dialect.separator, !dialect.split, false))
		buffer_add_quoted(out, text);
	else
		buffer_add(out, text);
	buffer_add_byte(out, dialect.separator);
}

void
write_text(struct buffer *out, const struct writer *writer, struct text text)
{
	write_cell(out, writer, text, false);
}

/* Quotes any usual separator, so that the next tool detects the true one. */
void
write_name(struct buffer *out, const struct writer *writer, struct text name)
{
	write_cell(out, writer, name, text_has_any(name, USUAL_SEPARATORS));
}

void
end_value(struct buffer *out, const struct writer *writer, size_t start)
{
	const char separator = writer->dialect.separator;
	const size_t len = out->len - start;

	if (unlikely(!writer->dialect.split && len == 0) ||
	    (unlikely(separator != ',' && separator != ';') &&
		text_has(buffer_since(out, start), separator))) {
		char *const cell = buffer_room(out, 2) - len;

		memmove(cell + 1, cell, len);
		cell[0] = cell[len + 1] = '"';
		out->len += 2;
	}
	buffer_add_byte(out, separator);
}
