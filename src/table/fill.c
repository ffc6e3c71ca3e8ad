#include "table/fill.h"

#define LARGEST_SCAN (1 << 20)
#define MOST_PARSED_ROWS 32768

/* The end before the first cell, so that the cell starts at zero. */
#define BEFORE_START UINT32_MAX

static void
clear(struct batch *batch, bool parsed)
{
	batch->parsed = parsed;
	batch->rows = batch->blank_lines = batch->repeated_headers = 0;
}

static bool
may_be_header(struct batch *batch, size_t row)
{
	return table_starts_header(batch->table,
	    unescape(batch, raw_cell(cursor_at_place(batch, 0), row)));
}

INLINE bool
is_tail(uint64_t word, struct header_tail tail)
{
	return ((uint32_t)word & tail.mask) == tail.bytes;
}

/* With the line ends counted, each row ending in one proves every width. */
INLINE bool
rows_are_regular(struct batch *batch, struct text line_end, bool quoted)
{
	const struct table *const table = batch->table;
	const struct header_tail bare = table->tails[0],
				 in_quotes = table->tails[1];
	const char *const text = batch->text - sizeof(bare.bytes);
	const size_t stride = batch->stride, rows = batch->rows;
	const uint32_t *end = batch->ends + table->file_header->count - 1;
	const uint64_t mask = (line_end.len == 2 ? UINT64_C(0xffff) : 0xff)
	    << 32;
	const uint64_t wanted = (uint64_t)load32(line_end.data) << 32;
	uint64_t wrong = 0;

#pragma GCC unroll 4
	for (size_t row = 0; row < rows; row++, end += stride) {
		const uint64_t word = load64(text + *end);

		wrong |= word ^ wanted;
		if (unlikely(is_tail(word, bare) ||
			(quoted && is_tail(word, in_quotes))) &&
		    ((wrong & mask) != 0 || may_be_header(batch, row)))
			return false;
	}
	return (wrong & mask) == 0;
}

/* The parser knows what lines of spaces and blank last lines come to. */
static bool
lines_are_regular(const struct batch *batch, struct text line_end)
{
	const struct cursor cursor = cursor_at_place(batch, 0);

	for (size_t row = 0; row < batch->rows; row++) {
		const struct text line = raw_cell(cursor, row);
		const char *const end = line.data + line.len;

		if (end[0] != line_end.data[0] ||
		    end[line_end.len - 1] != line_end.data[line_end.len - 1] ||
		    end[-1] == ' ' || end[-1] == '\t')
			return false;
	}
	return raw_cell(cursor, batch->rows - 1).len > 0;
}

bool
fill_by_scanner(struct batch *batch, struct text block)
{
	const struct table *const table = batch->table;
	const struct dialect dialect = table->dialect;

	if (dialect.spaced || block.len == 0 ||
	    block.len > MIN(LARGEST_SCAN, table->options->max_row) ||
	    !is_line_end(block.data[block.len - 1]))
		return false;
	uint32_t *const ends = buffer_array(
	    &batch->offsets, 1 + block.len + SCAN_SLACK, sizeof(*ends));

	ends[0] = BEFORE_START;
	if (!table->kernels->scan(block,
		dialect.split ? dialect.separator : '\n', ends + 1,
		&batch->scan))
		return false;

	/* The LF of a CRLF ends one more cell, an empty one that nobody reads.
	 */
	const char *const end = block.data + block.len;
	const size_t end_len = end[-2] == '\r' && end[-1] == '\n' ? 2 : 1;
	const struct text line_end = { end - end_len, end_len };

	clear(batch, false);
	batch->text = block.data;
	batch->ends = ends + 1;
	batch->stride = table->file_header->count + end_len - 1;
	batch->rows = batch->scan.count / batch->stride;
	batch->lines = batch->rows + batch->scan.quoted_lines;
	if (batch->rows * batch->stride != batch->scan.count ||
	    batch->rows * end_len != batch->scan.line_ends)
		return false;
	if (table->file_header->count == 1)
		return lines_are_regular(batch, line_end);
	return batch->scan.quoted ? rows_are_regular(batch, line_end, true) :
				    rows_are_regular(batch, line_end, false);
}

static bool
needs_quotes(struct text cell, char separator)
{
	for (size_t i = 0; i < cell.len; i++)
		if (cell.data[i] == '"' || cell.data[i] == separator ||
		    is_line_end(cell.data[i]))
			return true;
	return false;
}

/* Writes the row out again as well-formed CSV, of the header's width. */
static void
add_row(struct batch *batch, const struct row *row, struct origin origin)
{
	const char separator = batch->table->dialect.separator;
	struct buffer *const text = &batch->rewritten;

	for (size_t i = 0; i < batch->stride; i++) {
		if (row != NULL && i < row->count) {
			const struct text cell = row_cell(row, i);

			if (needs_quotes(cell, separator)) {
				buffer_add_quoted(text, cell);
				batch->scan.quoted = batch->scan.special = true;
			} else
				buffer_add_padded(text, cell);
		}
		const uint32_t end = (uint32_t)text->len;

		buffer_add_bytes(&batch->offsets, &end, sizeof(end));
		buffer_add_byte(text, separator);
	}
	text->data[text->len - 1] = '\n';
	buffer_add_bytes(&batch->origins, &origin, sizeof(origin));
	batch->rows++;
}

static bool
is_full(const struct batch *batch)
{
	return batch->rows >= MOST_PARSED_ROWS ||
	    batch->rewritten.len >= LARGEST_SCAN;
}

static enum filled
add_rows(struct batch *batch, struct filling *filling, struct text block,
    size_t *at, bool last, enum parsed *error)
{
	const struct row *const row = &filling->parser->row;

	while (!is_full(batch)) {
		if (filling->holding) {
			filling->holding = filling->blanks > 0;
			add_row(batch, filling->holding ? NULL : row,
			    (struct origin){
				row->line - filling->blanks, *at });
			filling->blanks -= filling->holding;
			continue;
		}
		struct text rest = text_after(block, *at);

		*error = parser_feed(filling->parser, &rest);
		*at = block.len - rest.len;
		if (*error == PARSED_NOTHING && last)
			*error = parser_finish(filling->parser);
		if (*error != PARSED_ROW)
			return *error == PARSED_NOTHING ? FILLED_ALL :
							  FILLED_ERROR;
		const enum verdict verdict = table_judge(batch->table, row);

		if (verdict == ROW_GOOD)
			filling->holding = true;
		else if (verdict == ROW_HEADER)
			batch->repeated_headers++;
		else if (verdict != ROW_BLANK)
			return FILLED_BAD_ROW;
		else if (batch->stride == 1)
			filling->blanks++;
		else
			batch->blank_lines++;
	}
	return FILLED_SOME;
}

enum filled
fill_by_parser(struct batch *batch, struct filling *filling, struct text block,
    size_t *at, bool last, enum parsed *error)
{
	const uint32_t before_start = BEFORE_START;

	clear(batch, true);
	batch->scan = (struct scan){ 0 };
	batch->stride = batch->table->file_header->count;
	batch->offsets.len = batch->rewritten.len = batch->origins.len = 0;
	buffer_add_bytes(&batch->offsets, &before_start, sizeof(before_start));
	const enum filled filled =
	    add_rows(batch, filling, block, at, last, error);
	const uint32_t *const ends = buffer_items(&batch->offsets);

	batch->text = buffer_string(&batch->rewritten);
	batch->ends = ends + 1;
	return filled;
}
