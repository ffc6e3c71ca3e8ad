/* The scalar CSV parser. */

#include "csv/parse/parser.h"
#include "lib/base/error.h"

#define LINE_END 0x80 /* a class; separator i has the class 1 << i */

void
parser_start(
    struct parser *parser, const char *separators, bool spaced, size_t max_row)
{
	assert(strlen(separators) <= 4);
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
	row_free(&parser->row);
}

static void
start_row(struct parser *parser)
{
	row_clear(&parser->row);
	parser->row.line = parser->line;
	parser->row_bytes = 0;
	parser->state = BEFORE_CELL;
}

/* Consumes an unquoted cell, or what there is of it, and its terminator. */
static const char *
take_plain(struct parser *parser, const char *p, const char *end)
{
	char *to = buffer_room(&parser->row.text, (size_t)(end - p));
	unsigned class = 0;

	while (p < end && (class = parser->classes[(unsigned char)*p]) == 0)
		*to++ = *p++;
	buffer_set_end(&parser->row.text, to);
	if (p == end)
		return p;
	row_end_cell(&parser->row);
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
	const char escape = parser->quotes == QUOTES_BACKSLASH ? '\\' : '"';

	for (; p < end && *p != '"' && *p != escape; p++) {
		parser->line += *p == '\r' || (*p == '\n' && !parser->after_cr);
		parser->after_cr = *p == '\r';
	}
	buffer_add(&parser->row.text, text_between(start, p));
	if (p == end)
		return p;
	parser->after_cr = false;
	parser->closed_at = parser->row.text.len;
	parser->state = *p == '"' ? AFTER_QUOTE : AFTER_BACKSLASH;
	return p + 1;
}

/*
 * Marks a cell that has text after its closing quote, and restores its quotes
 * so that a message can show the cell as it was written.
 */
static void
break_cell(struct parser *parser)
{
	struct row *const row = &parser->row;
	const size_t start = row->count > 0 ? row->ends[row->count - 1] : 0;
	const struct text text = buffer_since(&row->text, start);
	struct buffer cell = { 0 };

	if (row->broken != NONE)
		return;
	row->broken = row->count;
	buffer_add_quoted(&cell, text_head(text, parser->closed_at - start));
	buffer_add(&cell, buffer_since(&row->text, parser->closed_at));
	row->text.len = start;
	buffer_add(&row->text, buffer_text(&cell));
	buffer_free(&cell);
}

/* Spaces after a closing quote are dropped, unless text follows them. */
static const char *
take_closing(struct parser *parser, const char *p)
{
	parser->state = IN_CELL;
	if (parser->classes[(unsigned char)*p] != 0)
		parser->row.text.len = parser->closed_at;
	else if (*p == ' ' || *p == '\t') {
		buffer_add_byte(&parser->row.text, *p++);
		parser->state = AFTER_CLOSING;
	} else
		break_cell(parser);
	return p;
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
		parser->state = IN_CELL;
		if (*p != '"' || parser->quotes == QUOTES_NONE)
			return take_plain(parser, p, end);
		parser->state = IN_QUOTES;
		row->quoted++;
		row->starts_quoted |= row->count == 0;
		parser->quote_line = parser->line;
		return p + 1;
	case IN_QUOTES:
		return take_quoted(parser, p, end);
	case AFTER_BACKSLASH:
		parser->state = IN_QUOTES;
		if (*p == '"' || *p == '\\')
			buffer_add_byte(&row->text, *p++);
		else
			buffer_add_byte(&row->text, '\\');
		return p;
	case AFTER_QUOTE:
		if (*p == '"') {
			buffer_add_byte(&row->text, '"');
			parser->state = IN_QUOTES;
			return p + 1;
		}
		return take_closing(parser, p);
	case AFTER_CLOSING:
		return take_closing(parser, p);
	default:
		return take_plain(parser, p, end);
	}
}

static bool
is_in_quotes(const struct parser *parser)
{
	return parser->state == IN_QUOTES || parser->state == AFTER_BACKSLASH;
}

/* Under --quotes=none, the failure line parses as an ordinary row. */
static enum parsed
end_row(const struct parser *parser)
{
	return parser->quotes == QUOTES_NONE &&
		text_starts(
		    buffer_text(&parser->row.text), "\"" FAILURE_OPENING) ?
	    PARSED_FAILURE :
	    PARSED_ROW;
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
	/* The limit does not count the line end, so allow one more byte. */
	const size_t allowed = parser->max_row + 1 - parser->row_bytes;
	const char *p = input->data, *const end = p + MIN(input->len, allowed);

	while (p < end && parser->state != BETWEEN_ROWS) {
		if (parser->row.count == MAX_COLUMNS)
			return PARSED_TOO_WIDE;
		p = step(parser, p, end);
	}
	parser->row_bytes += (size_t)(p - input->data);
	*input = text_after(*input, (size_t)(p - input->data));
	if (parser->state == BETWEEN_ROWS)
		return end_row(parser);
	return parser->row_bytes > parser->max_row ? PARSED_TOO_LONG :
						     PARSED_NOTHING;
}

enum parsed
parser_finish(struct parser *parser)
{
	struct text line_end = text_of("\n");

	if (is_in_quotes(parser))
		return PARSED_OPEN_QUOTE;
	return parser->state == BETWEEN_ROWS ? PARSED_NOTHING :
					       parser_feed(parser, &line_end);
}

void
die_on_failure_line(struct text text, const char *file, size_t line)
{
	static char failed_upstream[32];
	size_t len = 0;

	text_take(&text, "\"");
	if (!text_take(&text, FAILURE_OPENING))
		return;
	while (len < MIN(text.len, sizeof(failed_upstream) - 1) &&
	    text.data[len] >= 'a' && text.data[len] <= 'z')
		len++;
	if (!text_starts(text_after(text, len), FAILURE_CLOSING))
		return;
	memcpy(failed_upstream, text.data, len);
	messages.failed_upstream = failed_upstream;
	die("%s:%zu: the input is incomplete because %s failed earlier in the "
	    "pipeline; see its message",
	    file, line, failed_upstream);
}

_Noreturn void
parser_die(const struct parser *parser, enum parsed outcome, const char *file)
{
	const struct row *const row = &parser->row;
	const char *const remedy = parser->classes['\t'] == 1 ?
	    "if quotes are text here, as in most TSV, give --quotes=none; else " :
	    "";

	if (outcome == PARSED_TOO_WIDE)
		die("%s:%zu: a row has more than %d columns, which is the limit; "
		    "check the separator and the line ends",
		    file, row->line, MAX_COLUMNS);
	if (row->count == 0 || outcome == PARSED_FAILURE)
		die_on_failure_line(buffer_text(&row->text), file, row->line);
	if (outcome == PARSED_FAILURE)
		die("%s:%zu: the input is incomplete", file, row->line);
	if (outcome == PARSED_OPEN_QUOTE)
		die("%s:%zu: a quote opens here and is never closed; %sclose it, "
		    "or check that the file is whole",
		    file, parser->quote_line, remedy);
	if (is_in_quotes(parser))
		die("%s:%zu: a quote opens here and is not closed within %zu "
		    "bytes; %sclose it, or raise --max-row",
		    file, parser->quote_line, parser->max_row, remedy);
	die("%s:%zu: a row is longer than %zu bytes; if it should be, raise "
	    "--max-row",
	    file, row->line, parser->max_row);
}
