/* Reads rows from a source without consuming them. */

#include "csv/parse/peek.h"

/* Moves *pos only if the outcome is PARSED_ROW. */
static enum parsed
parse_at(
    struct source *source, struct parser *parser, struct file_position *pos)
{
	size_t at = pos->at;
	enum parsed outcome;

	parser->line = pos->line;
	parser->after_cr = pos->after_cr;
	do {
		struct text rest = buffer_since(&source->pending, at);

		outcome = parser_feed(parser, &rest);
		at = source->pending.len - rest.len;
	} while (outcome == PARSED_NOTHING && source_fill(source));
	if (outcome == PARSED_NOTHING)
		outcome = parser_finish(parser);
	if (outcome == PARSED_ROW)
		*pos = (struct file_position){ at, parser->line,
			parser->after_cr };
	return outcome;
}

bool
peek_row(
    struct source *source, struct parser *parser, struct file_position *pos)
{
	const enum parsed outcome = parse_at(source, parser, pos);

	if (outcome != PARSED_NOTHING && outcome != PARSED_ROW)
		parser_die(parser, outcome, source->name.text);
	return outcome == PARSED_ROW;
}

bool
try_peek_row(
    struct source *source, struct parser *parser, struct file_position *pos)
{
	if (parse_at(source, parser, pos) == PARSED_ROW)
		return true;
	parser->state = BETWEEN_ROWS;
	return false;
}

bool
peek_filled_row(
    struct source *source, struct parser *parser, struct file_position *pos)
{
	while (try_peek_row(source, parser, pos))
		if (!row_is_blank(&parser->row))
			return true;
	return false;
}

bool
skip_line(struct source *source, struct file_position *pos)
{
	bool ended = false;

	while (
	    !ended && (pos->at < source->pending.len || source_fill(source))) {
		const char c = source->pending.data[pos->at++];

		ended = c == '\r' || (c == '\n' && !pos->after_cr);
		pos->after_cr = c == '\r';
		if (pos->at == source->pending.len)
			pos->at = source->pending.len = 0;
	}
	pos->line++;
	return ended;
}
