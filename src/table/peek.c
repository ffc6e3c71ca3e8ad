#include "table/peek.h"

bool
peek_row(struct source *source, struct parser *parser, struct place *place)
{
	enum parsed outcome;

	parser->line = place->line;
	parser->after_cr = place->after_cr;
	do {
		struct text rest = buffer_since(&source->pending, place->at);

		outcome = parser_feed(parser, &rest);
		place->at = source->pending.len - rest.len;
	} while (outcome == PARSED_NOTHING && source_fill(source));
	if (outcome == PARSED_NOTHING)
		outcome = parser_finish(parser);
	if (outcome != PARSED_NOTHING && outcome != PARSED_ROW)
		parser_die(parser, outcome, source->name.text);
	place->line = parser->line;
	place->after_cr = parser->after_cr;
	return outcome == PARSED_ROW;
}

bool
peek_filled_row(
    struct source *source, struct parser *parser, struct place *place)
{
	while (peek_row(source, parser, place))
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
