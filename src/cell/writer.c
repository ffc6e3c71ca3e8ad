#include "cell/writer.h"
#include "cell/convention.h"

/* What decides how a batch's cells are copied, small enough for registers. */
struct style {
	char separator;
	bool alone; /* the output has one column */
	bool check_quoted, check_bare;
};

static struct writer
writer_for(char separator, size_t columns)
{
	const struct dialect dialect = { .separator = separator,
		.split = columns > 1 };

	return (struct writer){ dialect, usual_mark(dialect) };
}

struct writer
writer_like(const struct table *table, size_t columns)
{
	const struct table_options *const options = table->options;
	struct writer writer = writer_for(table->dialect.separator, columns);

	if (options->output_separator != '\0')
		writer = writer_for(options->output_separator, columns);
	if (options->decimal == WAY_POINT)
		writer.mark = '.';
	return writer;
}

struct writer
writer_for_summary(const struct table_options *options, size_t columns)
{
	if (options->output_separator != '\0')
		return writer_for(options->output_separator, columns);
	return writer_for(',', columns);
}

/* Alone on a line, an empty cell would vanish, and a comma might split it. */
static bool
needs_quotes(const struct writer *writer, struct text text)
{
	const char special[] = { writer->dialect.separator, '"', '\n', '\r',
		writer->dialect.split ? '\0' : ',', '\0' };

	return text_has_any(text, special) ||
	    (!writer->dialect.split && is_blank(text));
}

static void
write_quoted_if(struct buffer *out, const struct writer *writer,
    struct text text, bool quoted)
{
	if (quoted)
		buffer_add_quoted(out, text);
	else
		buffer_add(out, text);
	buffer_add_byte(out, writer->dialect.separator);
}

void
write_text(struct buffer *out, const struct writer *writer, struct text text)
{
	write_quoted_if(out, writer, text, needs_quotes(writer, text));
}

/* Any separator is quoted, so that the next tool finds the true one. */
void
write_name(struct buffer *out, const struct writer *writer, struct text name)
{
	write_quoted_if(out, writer, name,
	    needs_quotes(writer, name) || text_has_any(name, USUAL_SEPARATORS));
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

static struct style
style_for(const struct writer *writer, const struct batch *batch)
{
	const struct dialect from = batch->table->dialect, to = writer->dialect;
	const bool changed =
	    !from.split || !to.split || from.separator != to.separator;

	return (struct style){ to.separator, !to.split,
		changed || batch->scan.special, changed || batch->scan.stray };
}

/* As needs_quotes, a word at a time, for a padded cell. */
INLINE bool
cell_needs_quotes(struct style style, struct text cell)
{
	for (size_t at = 0; at < cell.len; at += 8) {
		const uint64_t word = load64(cell.data + at);
		const uint64_t found = bytes_equal(word, style.separator) |
		    bytes_equal(word, '"') | bytes_equal(word, '\n') |
		    bytes_equal(word, '\r') |
		    (style.alone ? bytes_equal(word, ',') : 0);
		const size_t left = cell.len - at;

		if ((left < 8 ? found << (64 - 8 * left) : found) != 0)
			return true;
	}
	return style.alone && is_blank(cell);
}

INLINE void
copy_cell(struct buffer *out, struct style style, struct text raw)
{
	struct text cell = unquoted(raw);
	const bool quoted = cell.len != raw.len;

	if ((quoted ? style.check_quoted : style.check_bare) &&
	    cell_needs_quotes(style, cell)) {
		if (!quoted) {
			buffer_add_quoted(out, cell);
			buffer_add_byte(out, style.separator);
			return;
		}
		cell = raw;
	}
	char *const end = copy_padded(buffer_room(out, cell.len), cell);

	*end = style.separator;
	buffer_reach(out, end + 1);
}

INLINE void
copy_cells(struct buffer *out, struct style style, const struct batch *batch,
    size_t row, const size_t *columns, size_t count)
{
	const size_t *const places = batch->table->places;
	const char *const text = batch->text;
	const uint32_t *const ends = batch->ends + row * batch->stride;

	for (size_t i = 0; i < count; i++) {
		const size_t place = places[columns != NULL ? columns[i] : i];

		copy_cell(out, style,
		    raw_cell((struct cursor){ text, ends + place, 0 }, 0));
	}
}

void
write_cells(struct buffer *out, const struct writer *writer,
    const struct batch *batch, size_t row, const size_t *columns, size_t count)
{
	copy_cells(out, style_for(writer, batch), batch, row, columns, count);
}

/* Whether whole rows can be copied as they are. */
static bool
is_verbatim(struct style style, const struct batch *batch)
{
	return batch->table->in_place && !batch->scan.quoted &&
	    !style.check_bare;
}

void
write_all_cells(struct buffer *out, const struct writer *writer,
    const struct batch *batch, size_t row)
{
	const struct style style = style_for(writer, batch);
	const size_t width = batch->table->header.count;

	if (is_verbatim(style, batch)) {
		buffer_add_padded(out, raw_row(batch, row, width));
		buffer_add_byte(out, style.separator);
	} else
		copy_cells(out, style, batch, row, NULL, width);
}

static void
copy_rows(struct batch *batch)
{
	const struct batch copy = { .text = batch->text,
		.ends = batch->ends,
		.stride = batch->stride };
	const size_t width = batch->table->header.count, count = batch->count;
	const uint32_t *const live = batch->live;
	char *to = buffer_room(
	    &batch->out, batch->ends[batch->rows * batch->stride - 1] + 1U);

	for (size_t i = 0; i < count; i++) {
		to = copy_padded(to, raw_row(&copy, live[i], width));
		*to++ = '\n';
	}
	buffer_reach(&batch->out, to);
}

void
write_rows(const struct writer *writer, struct batch *batch,
    const size_t *columns, size_t count)
{
	const struct style style = style_for(writer, batch);

	if (columns == NULL && is_verbatim(style, batch)) {
		copy_rows(batch);
		return;
	}
	for (size_t i = 0; i < batch->count; i++) {
		copy_cells(
		    &batch->out, style, batch, batch->live[i], columns, count);
		end_row(&batch->out);
	}
}

bool
changes_meaning(
    const struct writer *writer, const struct table *table, struct text cell)
{
	if (cell.len < 5 || !text_has_any(cell, ".,") ||
	    ways_to_read(TYPE_NUMBER, cell) != WAY_AMBIGUOUS)
		return false;
	const size_t stated = table->options->decimal;

	return usual_way(writer->dialect, cell) !=
	    (stated != WAY_NONE ? stated : usual_way(table->dialect, cell));
}

bool
check_marks(const struct writer *writer, struct batch *batch,
    const size_t *columns, size_t count, enum trouble_kind kind)
{
	const struct table *const table = batch->table;

	if (!writer->dialect.split || table->warned_of_marks ||
	    dialect_family(writer->dialect) == dialect_family(table->dialect))
		return true;
	for (size_t i = 0; i < batch->count; i++)
		for (size_t j = 0; j < count; j++) {
			const size_t row = batch->live[i];
			const size_t column = columns != NULL ? columns[j] : j;

			if (changes_meaning(
				writer, table, cell_text(batch, row, column)))
				return batch_trouble(batch, kind, row, column,
				    "may be read as another number under the output's "
				    "separator, which changes the decimal convention; "
				    "rewrite the column with csvselect -D and COLUMN:num");
		}
	return true;
}
