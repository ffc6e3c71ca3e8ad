/* Turns columns that are aligned with blanks into tab-separated values. */

#include "csv/parse/blanks.h"
#include "csv/parse/options.h"

/* As in CSV, a quote is special only at the start of a cell. */
static enum blanks_state
next_state(const struct blanks *b, char byte)
{
	const bool in_line = b->state != BLANKS_LINE_START;

	if (b->state == BLANKS_AFTER_BACKSLASH)
		return BLANKS_IN_QUOTES;
	if (b->state == BLANKS_IN_QUOTES && byte == '\\')
		return b->quotes == QUOTES_BACKSLASH ? BLANKS_AFTER_BACKSLASH :
						       BLANKS_IN_QUOTES;
	if (b->state == BLANKS_IN_QUOTES)
		return byte == '"' ? BLANKS_AFTER_QUOTE : BLANKS_IN_QUOTES;
	if (byte == ' ' || byte == '\t')
		return in_line ? BLANKS_BETWEEN : BLANKS_LINE_START;
	if (is_line_end(byte))
		return BLANKS_LINE_START;
	if (byte == '"' && b->state != BLANKS_IN_CELL &&
	    b->quotes != QUOTES_NONE)
		return BLANKS_IN_QUOTES;
	return BLANKS_IN_CELL;
}

/* The tab waits for the next cell, since the line may end first. */
void
blanks_convert(struct blanks *b, struct buffer *out, struct text input)
{
	char *to = buffer_room(out, input.len + 1);

	for (size_t i = 0; i < input.len; i++) {
		const char byte = input.data[i];
		const enum blanks_state next = next_state(b, byte);

		if (b->state == BLANKS_BETWEEN && next >= BLANKS_IN_CELL)
			*to++ = '\t';
		if (next >= BLANKS_IN_CELL || is_line_end(byte))
			*to++ = byte;
		b->state = next;
	}
	buffer_set_end(out, to);
}
