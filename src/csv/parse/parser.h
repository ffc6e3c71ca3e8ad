/*
 * The plain scalar parser: the slow path, and the reference for the scanners.
 * It takes its input in pieces of any size.
 */
#ifndef WEIR_PARSE_PARSER_H
#define WEIR_PARSE_PARSER_H

#include "csv/parse/options.h"
#include "csv/parse/row.h"

/* The line that a failed tool leaves in a pipe, after an opening quote. */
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
	AFTER_CLOSING /* and a space */
};

struct parser {
	unsigned char classes[256];
	bool spaced;   /* a space after a separator belongs to it */
	size_t quotes; /* an enum quotes */
	size_t max_row;

	enum parser_state state;
	bool after_cr;
	size_t line, quote_line, row_bytes;
	size_t closed_at; /* in the row's text, where those spaces start */
	struct row row;
};

enum parsed {
	PARSED_NOTHING, /* the input ran out */
	PARSED_ROW,
	PARSED_TOO_LONG,
	PARSED_TOO_WIDE,
	PARSED_OPEN_QUOTE,
	PARSED_FAILURE /* the failure line, where quotes are text */
};

/* Readies a zeroed or used parser. It takes up to four separators, or none. */
void parser_start(
    struct parser *, const char *separators, bool spaced, size_t max_row);
void parser_free(struct parser *);

/* Takes bytes up to the end of a row. The row lasts until the next call. */
enum parsed parser_feed(struct parser *, struct text *input);
enum parsed parser_finish(struct parser *);

/* Ends the tool with the reason for an outcome that is no row. */
_Noreturn void parser_die(const struct parser *, enum parsed, const char *file);

/* Ends the tool if the text starts with an upstream tool's failure line. */
void die_on_failure_line(struct text, const char *file, size_t line);

#endif
