/*
 * An apostrophe keeps a formula from running. A spreadsheet that is told of
 * another separator splits cells wherever that or a line end occurs, quotes or
 * no quotes, so a formula may start at any of them.
 */

#include "cmd/csvshow/show.h"
#include "lib/number/numeral.h"

INLINE bool
is_break(char c)
{
	return c == ',' || c == ';' || c == '\t' || c == '|' || c == '\n' ||
	    c == '\r';
}

static bool
starts_formula(struct text text)
{
	static const char *const signs[] = { "=", "+", "-", "@", "＝", "＋",
		"－", "＠" };

	for (size_t i = 0; i < LENGTH(signs); i++)
		if (text_take(&text, signs[i]))
			return true;
	return false;
}

/* From here on the cell holds only numbers, as "51.5,-0.12" does. */
static size_t
start_of_numbers(struct text cell)
{
	size_t at = cell.len;

	for (; at > 0; at--) {
		const char c = cell.data[at - 1];
		const bool sign = (c == '+' || c == '-') && at > 1 &&
		    is_break(cell.data[at - 2]);

		if (!sign && !is_digit(c) && c != '.' && !is_break(c))
			break;
	}
	return at;
}

INLINE bool
may_vanish(char c)
{
	return c == '"' || c == '\0' || c == ' ';
}

/* Quotes, NULs and spaces may be dropped; but ", -" and ", @" are prose. */
static bool
may_run(struct text piece)
{
	bool spaced = false;

	for (; piece.len > 0 && may_vanish(piece.data[0]);
	     piece = text_after(piece, 1))
		spaced = spaced || piece.data[0] == ' ';
	return spaced ? text_take(&piece, "=") : starts_formula(piece);
}

static bool
needs_apostrophe(struct text cell)
{
	return cell.len > 0 &&
	    (cell.data[0] == '\t' ||
		((cell.data[0] == '\r' || may_run(cell)) &&
		    !is_usual_numeral(cell)));
}

struct text
defuse(struct buffer *spare, struct text cell)
{
	const size_t end = start_of_numbers(cell);
	size_t done = 0;

	spare->len = 0;
	if (needs_apostrophe(cell))
		buffer_add_byte(spare, '\'');
	for (size_t at = 1; at < end; at++)
		if (is_break(cell.data[at - 1]) &&
		    may_run(text_after(cell, at))) {
			buffer_add(
			    spare, text_after(text_head(cell, at), done));
			buffer_add_byte(spare, '\'');
			done = at;
		}
	if (spare->len == 0)
		return cell;
	buffer_add(spare, text_after(cell, done));
	return buffer_text(spare);
}
