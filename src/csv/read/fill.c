/* Fills a batch, by the scanner or by the parser. */

#include "csv/read/fill.h"
#include "csv/read/repair.h"

#define LARGEST_SCAN (1 << 20)
#define MAX_PARSED_ROWS 32768

static void
clear(struct batch *batch, bool parsed)
{
	batch->parsed = parsed;
	batch->rows = batch->blank_lines = batch->repeated_headers = 0;
	batch->shifts.len = batch->counted.offset = batch->counted.lines = 0;
}

static bool
may_be_header(struct batch *batch, size_t row)
{
	return starts_header(batch->table, field_text(batch, row, 0));
}

INLINE bool
is_tail(uint64_t word, struct header_tail tail)
{
	return ((uint32_t)word & tail.mask) == tail.bytes;
}

/*
 * Checks that each row's last cell is followed by the line end. The caller has
 * counted the line ends, so this proves that every row has the right width. The
 * same load gets the row's last four bytes, to spot a repeated header.
 */
INLINE bool
rows_are_regular(struct batch *batch, struct text line_end, bool quoted)
{
	const struct table *const table = batch->table;
	const struct header_tail bare = table->tails[0],
				 in_quotes = table->tails[1];
	const char *const text = batch->text - sizeof(bare.bytes);
	const size_t stride = batch->stride, rows = batch->rows;
	const uint32_t *end = batch->ends + table->width - 1;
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

/*
 * As rows_are_regular, for one column. A line that ends in a space may be
 * blank, and a blank last line may be no row, so both are left to the parser.
 */
static bool
lines_are_regular(const struct batch *batch, struct text line_end)
{
	const struct cursor cursor = cursor_on_field(batch, 0);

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

static bool
is_regular(struct batch *batch, struct text line_end)
{
	if (batch->table->width == 1)
		return lines_are_regular(batch, line_end);
	return batch->scan.quoted ? rows_are_regular(batch, line_end, true) :
				    rows_are_regular(batch, line_end, false);
}

/* Whether a row of the right width ends the table or is a sep= line. */
static bool
has_non_data_rows(struct batch *batch)
{
	const struct table *const table = batch->table;
	const bool until = may_end_early(table->options);
	const bool fits_separator_line = table->layout.states_separator &&
	    (table->width <= 2 || table->options->pad);
	size_t field;

	if (batch->blank_lines > 0 && table->options->until_blank)
		return true;
	for (size_t row = 0;
	     (until || fits_separator_line) && row < batch->rows; row++) {
		const struct text label = batch_label(batch, row, &field);

		if (ends_table(table, label) ||
		    starts_separator_line(table, label))
			return true;
	}
	return false;
}

/* The scanner knows only RFC 4180, but most blocks in any dialect conform. */
static bool
can_scan(const struct table *table, struct text block)
{
	const struct dialect dialect = table->dialect;

	return !dialect.spaced && block.len > 0 &&
	    block.len <= MIN(LARGEST_SCAN, table->options->max_row) &&
	    is_line_end(block.data[block.len - 1]) &&
	    (dialect.quotes == QUOTES_DOUBLED ||
		!text_has(block, dialect.quotes == QUOTES_NONE ? '"' : '\\'));
}

bool
fill_by_scanner(struct batch *batch, struct text block)
{
	const struct table *const table = batch->table;
	static const char zeros[PADDING];
	const struct dialect dialect = table->dialect;

	/* The scanner reads past the end, and must find no cell ends there. */
	assert(memcmp(block.data + block.len, zeros, PADDING) == 0);
	if (!can_scan(table, block))
		return false;
	uint32_t *const ends = buffer_array(
	    &batch->offsets, 1 + block.len + SCAN_SLACK, sizeof(*ends));

	ends[0] = BEFORE_START;
	if (!table->simd->scan(block, dialect.split ? dialect.separator : '\n',
		ends + 1, &batch->scan))
		return false;

	/* The LF of a CRLF ends an extra empty cell, which is never read. */
	const char *const end = block.data + block.len;
	const size_t end_len = end[-2] == '\r' && end[-1] == '\n' ? 2 : 1;
	const struct text line_end = { end - end_len, end_len };

	clear(batch, false);
	batch->text = block.data;
	batch->ends = ends + 1;
	batch->stride = table->width + end_len - 1;
	batch->rows = batch->scan.count / batch->stride;
	const bool even = batch->rows * batch->stride == batch->scan.count &&
	    batch->rows * end_len == batch->scan.line_ends;

	if ((!even && (table->width == 1 || !repair_rows(batch, line_end))) ||
	    !is_regular(batch, line_end) || has_non_data_rows(batch))
		return false;
	batch->lines =
	    batch->rows + batch->blank_lines + batch->scan.quoted_lines;
	batch->scanned = cursor_on_field(batch, 0);
	return !table->file_header->has_file_column || add_file_cells(batch);
}

static void
end_cell(struct batch *batch)
{
	struct copy *const copy = &batch->repaired;
	const uint32_t end = (uint32_t)copy->text.len;

	buffer_add_bytes(&copy->ends, &end, sizeof(end));
	buffer_add_byte(&copy->text, batch->table->dialect.separator);
}

/* Appends a row, or a blank one for NULL, as CSV of the header's width. */
static void
add_row(struct batch *batch, const struct row *row, struct origin origin)
{
	const struct table *const table = batch->table;
	struct buffer *const text = &batch->repaired.text;

	for (size_t i = 0; i < table->width; i++) {
		if (row != NULL && i < row->count) {
			const struct text cell = row_cell(row, i);

			if (needs_quotes(
				cell, table->dialect.separator, false, false)) {
				buffer_add_quoted(text, cell);
				batch->scan.quoted = batch->scan.special = true;
			} else
				buffer_add_padded(text, cell);
		}
		end_cell(batch);
	}
	if (table->file_header->has_file_column) {
		buffer_add(text, buffer_text(&table->file_cell));
		if (text_starts(buffer_text(&table->file_cell), "\""))
			batch->scan.quoted = batch->scan.special = true;
		end_cell(batch);
	}
	text->data[text->len - 1] = '\n';
	buffer_add_bytes(&batch->origins, &origin, sizeof(origin));
	batch->rows++;
}

/* Adds the row in the parser, or else the next of the blank lines above it. */
static void
add_held_row(struct batch *batch, struct fill_state *state, size_t end)
{
	const struct parser *const parser = state->parser;
	const size_t line = parser->row.line - state->blanks;

	state->holding = state->blanks > 0;
	if (state->holding) {
		add_row(batch, NULL, (struct origin){ line, line, end });
		state->blanks--;
	} else
		add_row(batch, &parser->row,
		    (struct origin){ line, parser->line - 1, end });
}

static bool
is_full(const struct batch *batch)
{
	return batch->rows >= MAX_PARSED_ROWS ||
	    batch->repaired.text.len >= LARGEST_SCAN;
}

static enum filled
add_rows(struct batch *batch, struct fill_state *state, struct text block,
    size_t *at, bool last, enum parsed *error)
{
	const struct row *const row = &state->parser->row;

	while (!is_full(batch)) {
		if (state->holding) {
			add_held_row(batch, state, *at);
			continue;
		}
		struct text rest = text_after(block, *at);

		*error = parser_feed(state->parser, &rest);
		*at = block.len - rest.len;
		if (*error == PARSED_NOTHING && last)
			*error = parser_finish(state->parser);
		if (*error != PARSED_ROW)
			return *error == PARSED_NOTHING ? FILLED_ALL :
							  FILLED_ERROR;
		switch (classify_row(batch->table, row, &state->heading_left)) {
		case ROW_GOOD:
			state->holding = true;
			break;
		case ROW_BLANK:
			if (batch->table->width == 1)
				state->blanks++;
			else
				batch->blank_lines++;
			break;
		case ROW_HEADER:
			batch->repeated_headers++;
			break;
		case ROW_HEADING:
			break;
		case ROW_END:
			return FILLED_END;
		case ROW_BROKEN:
		case ROW_RAGGED:
			return FILLED_BAD_ROW;
		}
	}
	return FILLED_SOME;
}

enum filled
fill_by_parser(struct batch *batch, struct fill_state *state, struct text block,
    size_t *at, bool last, enum parsed *error)
{
	const uint32_t before_start = BEFORE_START;
	struct copy *const copy = &batch->repaired;

	clear(batch, true);
	batch->scan = (struct scan){ 0 };
	batch->stride = batch->table->file_header->count;
	copy->ends.len = copy->text.len = batch->origins.len = 0;
	buffer_add_bytes(&copy->ends, &before_start, sizeof(before_start));
	const enum filled filled =
	    add_rows(batch, state, block, at, last, error);
	const uint32_t *const ends = buffer_items(&copy->ends);

	batch->text = buffer_string(&copy->text);
	batch->ends = ends + 1;
	return filled;
}
