#include "csv/read/row_iterator.h"

void
walk_start(struct walk *walk, const struct table *table, struct ahead ahead,
    size_t offset, size_t line)
{
	*walk = (struct walk){ .table = table,
		.ahead = ahead,
		.parser = walk->parser,
		.at = ahead.block->offset + offset };
	walk->limit = walk->at + table->look_ahead;
	table_start_parser(table, &walk->parser);
	walk->parser.after_cr = (ahead.block->text.data + offset)[-1] == '\r';
	walk->parser.line = line;
}

static enum parsed
parse_on(struct walk *walk)
{
	while (walk->at < walk->limit) {
		struct block *const block = walk->ahead.block;
		struct text rest =
		    text_after(block->text, walk->at - block->offset);
		const size_t offered = rest.len =
		    MIN(rest.len, walk->limit - walk->at);

		if (offered == 0 && block->last)
			return parser_finish(&walk->parser);
		if (offered == 0)
			walk->ahead.block =
			    walk->ahead.after(walk->ahead.context, block);
		const enum parsed outcome = parser_feed(&walk->parser, &rest);

		walk->at += offered - rest.len;
		if (outcome != PARSED_NOTHING)
			return outcome;
	}
	return PARSED_NOTHING;
}

enum verdict
walk_on(struct walk *walk)
{
	const enum parsed outcome =
	    walk->ended ? PARSED_NOTHING : parse_on(walk);

	if (outcome == PARSED_NOTHING)
		return ROW_END;
	const enum verdict verdict = outcome != PARSED_ROW ?
	    ROW_END :
	    judge_row(walk->table, &walk->parser.row, &walk->heading_left);

	walk->ended = verdict == ROW_END;
	return verdict;
}

void
walk_free(struct walk *walk)
{
	parser_free(&walk->parser);
}
