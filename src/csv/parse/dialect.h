/* How one file divides its rows into cells. */
#ifndef WEIR_PARSE_DIALECT_H
#define WEIR_PARSE_DIALECT_H

#include "csv/parse/parser.h"

#define USUAL_SEPARATORS ",;\t|"

struct dialect {
	char separator;
	bool split;    /* false for one column, where no byte separates */
	bool spaced;   /* a space follows each separator */
	size_t quotes; /* an enum quotes */
};

INLINE bool
can_separate(char c)
{
	const bool letter = is_ascii_letter(c);

	return (c & 0x80) == 0 && c != '\0' && c != '"' && !is_line_end(c) &&
	    !is_digit(c) && !letter;
}

/* Returns the separator that a line such as sep=; states, or NUL. */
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

/*
 * Returns ',' or ';' for those separators, and a tab for any other or for none.
 * Each of the three families has its own default reading of 1,234.
 */
INLINE char
dialect_family(struct dialect dialect)
{
	if (dialect.split &&
	    (dialect.separator == ',' || dialect.separator == ';'))
		return dialect.separator;
	return '\t';
}

/*
 * Whether a cell must be quoted to be read back unchanged. A cell that is
 * `alone` on its line also needs quotes if it is blank, since a blank line is
 * skipped, or if it holds a comma, which could be taken for the separator. Pass
 * `padded` if the cell is known to be padded, which makes the test faster.
 */
INLINE bool
needs_quotes(struct text cell, char separator, bool alone, bool padded)
{
	for (size_t at = 0; at < cell.len; at += 8) {
		const size_t left = cell.len - at;
		uint64_t word =
		    padded || left >= 8 ? load64(cell.data + at) : 0;

		for (size_t i = 0; !padded && left < 8 && i < left; i++)
			word |= (uint64_t)(unsigned char)cell.data[at + i]
			    << 8 * i;
		const uint64_t found = bytes_equal(word, separator) |
		    bytes_equal(word, '"') | bytes_equal(word, '\n') |
		    bytes_equal(word, '\r') |
		    (alone ? bytes_equal(word, ',') : 0);

		if ((left < 8 ? found << (64 - 8 * left) : found) != 0)
			return true;
	}
	return alone && is_blank(cell);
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
