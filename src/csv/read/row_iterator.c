/* Parses ahead through a chain of blocks. */

#include "csv/read/row_iterator.h"

void
row_iterator_start(struct row_iterator *it, const struct table *table,
    struct block_chain blocks, size_t offset, size_t line)
{
	*it = (struct row_iterator){ .table = table,
		.blocks = blocks,
		.parser = it->parser,
		.at = blocks.block->offset + offset };
	it->limit = it->at + table->max_lookahead;
	table_start_parser(table, &it->parser);
	it->parser.after_cr = (blocks.block->text.data + offset)[-1] == '\r';
	it->parser.line = line;
}

static enum parsed
parse_next(struct row_iterator *it)
{
	while (it->at < it->limit) {
		struct block *const block = it->blocks.block;
		struct text rest =
		    text_after(block->text, it->at - block->offset);
		const size_t offered = rest.len =
		    MIN(rest.len, it->limit - it->at);

		if (offered == 0 && block->last)
			return parser_finish(&it->parser);
		if (offered == 0)
			it->blocks.block =
			    it->blocks.after(it->blocks.context, block);
		const enum parsed outcome = parser_feed(&it->parser, &rest);

		it->at += offered - rest.len;
		if (outcome != PARSED_NOTHING)
			return outcome;
	}
	return PARSED_NOTHING;
}

enum row_kind
row_iterator_next(struct row_iterator *it)
{
	const enum parsed outcome = it->ended ? PARSED_NOTHING : parse_next(it);

	if (outcome == PARSED_NOTHING)
		return ROW_END;
	const enum row_kind kind = outcome != PARSED_ROW ?
	    ROW_END :
	    classify_row(it->table, &it->parser.row, &it->heading_left);

	it->ended = kind == ROW_END;
	return kind;
}

void
row_iterator_free(struct row_iterator *it)
{
	parser_free(&it->parser);
}
