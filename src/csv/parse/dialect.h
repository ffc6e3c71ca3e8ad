/* How one file divides its rows into cells. */
#ifndef WEIR_PARSE_DIALECT_H
#define WEIR_PARSE_DIALECT_H

#include "csv/parse/parser.h"

#define USUAL_SEPARATORS ",;\t|"

struct dialect {
	char separator;
	bool split;    /* false if the header has no separator */
	bool spaced;   /* a space follows each separator */
	size_t quotes; /* an enum quotes */
};

INLINE bool
can_separate(char c)
{
	const bool letter = (c | 0x20) >= 'a' && (c | 0x20) <= 'z';

	return (c & 0x80) == 0 && c != '\0' && c != '"' && !is_line_end(c) &&
	    !is_digit(c) && !letter;
}

/* The separator that a line such as sep=; states, or NUL. */
INLINE char
stated_separator(struct text line)
{
	if (text_take(&line, "\""))
		text_take_end(&line, "\"");
	if (text_take_word(&line, "sep=") && line.len == 1 &&
	    can_separate(line.data[0]))
		return line.data[0];
	return '\0';
}

/* Comma, semicolon, or tab for all else: each reads 1,234 its own way. */
INLINE char
dialect_family(struct dialect dialect)
{
	if (dialect.split &&
	    (dialect.separator == ',' || dialect.separator == ';'))
		return dialect.separator;
	return '\t';
}

INLINE void
dialect_start_parser(
    struct dialect dialect, struct parser *parser, size_t max_row)
{
	const char separators[] = { dialect.separator, '\0' };

	parser_start(
	    parser, dialect.split ? separators : "", dialect.spaced, max_row);
	parser->quotes = dialect.quotes;
}

#endif
