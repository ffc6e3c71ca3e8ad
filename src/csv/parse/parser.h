/*
 * The scalar CSV parser, a state machine that takes its input in pieces of any
 * size. It is the slow path, and the reference against which the scanners are
 * tested. A parser belongs to one thread at a time.
 */
#ifndef WEIR_PARSE_PARSER_H
#define WEIR_PARSE_PARSER_H

#include "csv/parse/options.h"
#include "csv/parse/row.h"

/*
 * A tool that fails ends its piped output with an opening quote, these two
 * texts and its name between them. The next tool then fails too.
 */
#define FAILURE_OPENING "weir: incomplete output, "
#define FAILURE_CLOSING " failed"

enum parser_state {
	BETWEEN_ROWS,
	AFTER_SEPARATOR,
	BEFORE_CELL,
	IN_CELL,
	IN_QUOTES,
	AFTER_BACKSLASH,
	AFTER_QUOTE,
	AFTER_CLOSING /* after a closing quote and a space */
};

struct parser {
	unsigned char classes[256]; /* by byte: 0, or what it ends */
	bool spaced;                /* a space after a separator is dropped */
	size_t quotes;              /* an enum quotes */
	size_t max_row;

	enum parser_state state;
	bool after_cr;           /* an LF that comes next is part of a CRLF */
	size_t line, quote_line; /* of the next byte, and the open quote */
	size_t row_bytes;        /* consumed since the row began */
	size_t closed_at; /* the length of row.text at the closing quote */
	struct row row;
};

enum parsed {
	PARSED_NOTHING, /* the input ran out */
	PARSED_ROW,
	PARSED_TOO_LONG,
	PARSED_TOO_WIDE,
	PARSED_OPEN_QUOTE,
	PARSED_FAILURE /* the failure line, under --quotes=none */
};

/*
 * Readies a zeroed or used parser. Each of up to four `separators` ends a cell;
 * with none, a row is one cell. `max_row` is in bytes.
 */
void parser_start(
    struct parser *parser, const char *separators, bool spaced, size_t max_row);
void parser_free(struct parser *parser);

/*
 * Consumes *input up to the end of the next row. After PARSED_ROW, parser->row
 * holds the row until the next call. At the end of the input, parser_finish
 * gives any last row that lacks a line end.
 */
enum parsed parser_feed(struct parser *parser, struct text *input);
enum parsed parser_finish(struct parser *parser);

/* Ends the tool with the message for an outcome that is an error. */
_Noreturn void parser_die(
    const struct parser *parser, enum parsed outcome, const char *file);

/* Ends the tool if the text starts with an upstream tool's failure line. */
void die_on_failure_line(struct text text, const char *file, size_t line);

#endif
