#include "csv/parse/peek.h"

/* Moves the place only past a row. */
static enum parsed
parse_at(struct source *source, struct parser *parser, struct place *place)
{
	size_t at = place->at;
	enum parsed outcome;

	parser->line = place->line;
	parser->after_cr = place->after_cr;
	do {
		struct text rest = buffer_since(&source->pending, at);

		outcome = parser_feed(parser, &rest);
		at = source->pending.len - rest.len;
	} while (outcome == PARSED_NOTHING && source_fill(source));
	if (outcome == PARSED_NOTHING)
		outcome = parser_finish(parser);
	if (outcome == PARSED_ROW)
		*place = (struct place){ at, parser->line, parser->after_cr };
	return outcome;
}

bool
peek_row(struct source *source, struct parser *parser, struct place *place)
{
	const enum parsed outcome = parse_at(source, parser, place);

	if (outcome != PARSED_NOTHING && outcome != PARSED_ROW)
		parser_die(parser, outcome, source->name.text);
	return outcome == PARSED_ROW;
}

bool
glance_at_row(struct source *source, struct parser *parser, struct place *place)
{
	if (parse_at(source, parser, place) == PARSED_ROW)
		return true;
	parser->state = BETWEEN_ROWS;
	return false;
}

bool
peek_filled_row(
    struct source *source, struct parser *parser, struct place *place)
{
	while (glance_at_row(source, parser, place))
		if (!row_is_blank(&parser->row))
			return true;
	return false;
}

bool
skip_line(struct source *source, struct place *place)
{
	bool ended = false;

	while (!ended &&
	    (place->at < source->pending.len || source_fill(source))) {
		const char c = source->pending.data[place->at++];

		ended = c == '\r' || (c == '\n' && !place->after_cr);
		place->after_cr = c == '\r';
		if (place->at == source->pending.len)
			place->at = source->pending.len = 0;
	}
	place->line++;
	return ended;
}
