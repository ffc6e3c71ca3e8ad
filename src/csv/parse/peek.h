/*
 * Reads rows from a source's pending bytes without consuming them, so that the
 * top of a file can be parsed several times, even from a pipe.
 *
 * Each function reads more input as needed, and moves *pos past what it has
 * parsed. The row is left in the parser. False means that the input has ended.
 */
#ifndef WEIR_PARSE_PEEK_H
#define WEIR_PARSE_PEEK_H

#include "csv/parse/dialect.h"
#include "csv/parse/source.h"

/* Where a row starts among the source's pending bytes. */
struct file_position {
	size_t at, line;
	bool after_cr;
};

/* Parses the row at *pos. A parse error ends the tool. */
bool peek_row(
    struct source *source, struct parser *parser, struct file_position *pos);

/* As peek_row, but a parse error gives false, and is left to be found later. */
bool try_peek_row(
    struct source *source, struct parser *parser, struct file_position *pos);

/* As try_peek_row, but skips blank lines. */
bool peek_filled_row(
    struct source *source, struct parser *parser, struct file_position *pos);

/*
 * Skips one physical line, ignoring quotes. It may discard the pending bytes
 * before *pos, which makes earlier positions invalid.
 */
bool skip_line(struct source *source, struct file_position *pos);

#endif
