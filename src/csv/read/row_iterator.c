#include "csv/read/row_iterator.h"

void
row_iterator_start(struct row_iterator *iterator, const struct table *table,
    struct block_chain blocks, size_t offset, size_t line)
{
	*iterator = (struct row_iterator){ .table = table,
		.blocks = blocks,
		.parser = iterator->parser,
		.at = blocks.block->offset + offset };
	iterator->limit = iterator->at + table->max_lookahead;
	table_start_parser(table, &iterator->parser);
	iterator->parser.after_cr =
	    (blocks.block->text.data + offset)[-1] == '\r';
	iterator->parser.line = line;
}

static enum parsed
parse_on(struct row_iterator *iterator)
{
	while (iterator->at < iterator->limit) {
		struct block *const block = iterator->blocks.block;
		struct text rest =
		    text_after(block->text, iterator->at - block->offset);
		const size_t offered = rest.len =
		    MIN(rest.len, iterator->limit - iterator->at);

		if (offered == 0 && block->last)
			return parser_finish(&iterator->parser);
		if (offered == 0)
			iterator->blocks.block = iterator->blocks.after(
			    iterator->blocks.context, block);
		const enum parsed outcome =
		    parser_feed(&iterator->parser, &rest);

		iterator->at += offered - rest.len;
		if (outcome != PARSED_NOTHING)
			return outcome;
	}
	return PARSED_NOTHING;
}

enum row_kind
row_iterator_next(struct row_iterator *iterator)
{
	const enum parsed outcome =
	    iterator->ended ? PARSED_NOTHING : parse_on(iterator);

	if (outcome == PARSED_NOTHING)
		return ROW_END;
	const enum row_kind kind = outcome != PARSED_ROW ?
	    ROW_END :
	    classify_row(iterator->table, &iterator->parser.row,
		&iterator->heading_left);

	iterator->ended = kind == ROW_END;
	return kind;
}

void
row_iterator_free(struct row_iterator *iterator)
{
	parser_free(&iterator->parser);
}
