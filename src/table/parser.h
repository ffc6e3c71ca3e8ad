/*
 * The plain scalar parser: the slow path, and the reference for the scanners.
 * It takes its input in pieces of any size.
 */
#ifndef WEIR_TABLE_PARSER_H
#define WEIR_TABLE_PARSER_H

#include "base/buffer.h"

/* The line that a failed tool leaves in a pipe, after an opening quote. */
#define FAILURE_OPENING "weir: incomplete output, "
#define FAILURE_CLOSING " failed"

struct row {
	struct buffer text; /* the cells, unescaped and run together */
	uint32_t *ends;
	size_t count, capacity;
	size_t line;
	size_t broken; /* the first cell with text after its quotes, or NONE */
	size_t spaces; /* how many separators had a space after them */
	unsigned separators; /* a bit for each of the parser's that occurred */
	bool quoted;
};

enum parser_state {
	BETWEEN_ROWS,
	AFTER_SEPARATOR,
	BEFORE_CELL,
	IN_CELL,
	IN_QUOTES,
	AFTER_QUOTE
};

struct parser {
	unsigned char classes[256];
	bool spaced; /* a space after a separator belongs to it */
	size_t max_row;

	enum parser_state state;
	bool after_cr;
	size_t line, quote_line, row_bytes;
	struct row row;
};

enum parsed {
	PARSED_NOTHING, /* the input ran out */
	PARSED_ROW,
	PARSED_TOO_LONG,
	PARSED_TOO_WIDE,
	PARSED_OPEN_QUOTE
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
void heed_failure_line(struct text, const char *file, size_t line);

INLINE struct text
row_cell(const struct row *row, size_t cell)
{
	return text_after(text_head(buffer_text(&row->text), row->ends[cell]),
	    cell > 0 ? row->ends[cell - 1] : 0);
}

bool is_blank(struct text);
bool row_is_blank(const struct row *);
size_t row_filled_cells(const struct row *);

#endif
