#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "table/options.h"
#include "table/parser.h"

#define LINE_END 0x80 /* the classes below it are separators */

void
parser_start(
    struct parser *parser, const char *separators, bool spaced, size_t max_row)
{
	*parser = (struct parser){
		.spaced = spaced, .max_row = max_row, .row = parser->row
	};
	parser->classes['\n'] = parser->classes['\r'] = LINE_END;
	for (size_t i = 0; separators[i] != '\0'; i++)
		parser->classes[(unsigned char)separators[i]] =
		    (unsigned char)(1U << i);
}

void
parser_free(struct parser *parser)
{
	buffer_free(&parser->row.text);
	free(parser->row.ends);
}

static void
start_row(struct parser *parser)
{
	struct row *const row = &parser->row;

	row->text.len = row->count = row->spaces = parser->row_bytes = 0;
	row->separators = 0;
	row->quoted = false;
	row->broken = NONE;
	row->line = parser->line;
	parser->state = BEFORE_CELL;
}

static void
end_cell(struct row *row)
{
	ENLARGE(row->ends, row->capacity, row->count + 1);
	row->ends[row->count++] = (uint32_t)row->text.len;
}

/* Takes an unquoted cell, or what there is of it, and the byte that ends it. */
static const char *
take_plain(struct parser *parser, const char *p, const char *end)
{
	char *to = buffer_room(&parser->row.text, (size_t)(end - p));
	unsigned class = 0;

	while (p < end && (class = parser->classes[(unsigned char)*p]) == 0)
		*to++ = *p++;
	buffer_reach(&parser->row.text, to);
	if (p == end)
		return p;
	end_cell(&parser->row);
	if (class == LINE_END) {
		parser->line++;
		parser->after_cr = *p == '\r';
		parser->state = BETWEEN_ROWS;
	} else {
		parser->row.separators |= class;
		parser->state = AFTER_SEPARATOR;
	}
	return p + 1;
}

static const char *
take_quoted(struct parser *parser, const char *p, const char *end)
{
	const char *const start = p;

	for (; p < end && *p != '"'; p++) {
		parser->line += *p == '\r' || (*p == '\n' && !parser->after_cr);
		parser->after_cr = *p == '\r';
	}
	buffer_add(&parser->row.text, text_between(start, p));
	if (p == end)
		return p;
	parser->after_cr = false;
	parser->state = AFTER_QUOTE;
	return p + 1;
}

static const char *
step(struct parser *parser, const char *p, const char *end)
{
	struct row *const row = &parser->row;

	switch (parser->state) {
	case AFTER_SEPARATOR:
		parser->state = BEFORE_CELL;
		if (!parser->spaced || *p != ' ')
			return p;
		row->spaces++;
		return p + 1;
	case BEFORE_CELL:
		parser->state = *p == '"' ? IN_QUOTES : IN_CELL;
		if (*p != '"')
			return take_plain(parser, p, end);
		row->quoted = true;
		parser->quote_line = parser->line;
		return p + 1;
	case IN_QUOTES:
		return take_quoted(parser, p, end);
	case AFTER_QUOTE:
		if (*p == '"') {
			buffer_add_byte(&row->text, '"');
			parser->state = IN_QUOTES;
			return p + 1;
		}
		if (parser->classes[(unsigned char)*p] == 0)
			row->broken = MIN(row->broken, row->count);
		parser->state = IN_CELL;
		return p;
	default:
		return take_plain(parser, p, end);
	}
}

enum parsed
parser_feed(struct parser *parser, struct text *input)
{
	if (parser->state == BETWEEN_ROWS) {
		if (input->len > 0 && parser->after_cr) {
			text_take(input, "\n");
			parser->after_cr = false;
		}
		if (input->len == 0)
			return PARSED_NOTHING;
		start_row(parser);
	}
	/* The line end is the one byte that a row may have beyond the limit. */
	const size_t allowed = parser->max_row + 1 - parser->row_bytes;
	const char *p = input->data, *const end = p + MIN(input->len, allowed);

	while (p < end && parser->state != BETWEEN_ROWS) {
		if (parser->row.count == MOST_COLUMNS)
			return PARSED_TOO_WIDE;
		p = step(parser, p, end);
	}
	parser->row_bytes += (size_t)(p - input->data);
	*input = text_after(*input, (size_t)(p - input->data));
	if (parser->state == BETWEEN_ROWS)
		return PARSED_ROW;
	return parser->row_bytes > parser->max_row ? PARSED_TOO_LONG :
						     PARSED_NOTHING;
}

enum parsed
parser_finish(struct parser *parser)
{
	struct text line_end = text_of("\n");

	if (parser->state == IN_QUOTES)
		return PARSED_OPEN_QUOTE;
	return parser->state == BETWEEN_ROWS ? PARSED_NOTHING :
					       parser_feed(parser, &line_end);
}

void
heed_failure_line(struct text text, const char *file, size_t line)
{
	static char culprit[32];
	size_t len = 0;

	if (!text_take(&text, FAILURE_OPENING))
		return;
	while (len < MIN(text.len, sizeof(culprit) - 1) &&
	    text.data[len] >= 'a' && text.data[len] <= 'z')
		len++;
	if (!text_starts(text_after(text, len), FAILURE_CLOSING))
		return;
	memcpy(culprit, text.data, len);
	messages.culprit = culprit;
	die("%s:%zu: the input is incomplete because %s failed earlier in the "
	    "pipeline; see its message",
	    file, line, culprit);
}

_Noreturn void
parser_die(const struct parser *parser, enum parsed outcome, const char *file)
{
	const struct row *const row = &parser->row;

	if (outcome == PARSED_TOO_WIDE)
		die("%s:%zu: a row has more than %d columns, which is the limit; "
		    "check the separator and the line ends",
		    file, row->line, MOST_COLUMNS);
	if (row->count == 0)
		heed_failure_line(buffer_text(&row->text), file, row->line);
	if (outcome == PARSED_OPEN_QUOTE)
		die("%s:%zu: a quote opens here and is never closed; close it, "
		    "or check that the file is whole",
		    file, parser->quote_line);
	if (parser->state == IN_QUOTES)
		die("%s:%zu: a quote opens here and is not closed within %zu "
		    "bytes; close it, or raise --max-row",
		    file, parser->quote_line, parser->max_row);
	die("%s:%zu: a row is longer than %zu bytes; if it should be, raise "
	    "--max-row",
	    file, row->line, parser->max_row);
}

bool
is_blank(struct text text)
{
	for (size_t i = 0; i < text.len; i++)
		if (text.data[i] != ' ' && text.data[i] != '\t')
			return false;
	return true;
}

bool
row_is_blank(const struct row *row)
{
	return row->count == 1 && !row->quoted && is_blank(row_cell(row, 0));
}

size_t
row_filled_cells(const struct row *row)
{
	size_t filled = 0;

	for (size_t i = 0; i < row->count; i++)
		filled += !is_blank(row_cell(row, i));
	return filled;
}
