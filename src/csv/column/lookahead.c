#include <stdlib.h>

#include "csv/column/lookahead.h"
#include "lib/date/date_parse.h"

void
lookahead_start(struct lookahead *lookahead, const struct table *table,
    enum question question)
{
	free(lookahead->answers);
	*lookahead = (struct lookahead){ .question = question,
		.answers =
		    allocate(table->file_header->count, sizeof(struct answer)),
		.evidence = lookahead->evidence,
		.iterator.parser = lookahead->iterator.parser };
	evidence_start(&lookahead->evidence,
	    question == ASK_DATE_ORDER ? TYPE_DATE : TYPE_NUMBER,
	    table->dialect, table->file_header->count);
}

INLINE void
note(struct lookahead *lookahead, const struct table *table, struct text cell,
    size_t field, size_t row, size_t line)
{
	struct answer *const answer = &lookahead->answers[field];

	if (answer->line > 0)
		return;
	if (lookahead->question == ASK_TYPE) {
		const enum type type = type_of(table, cell);

		if (type != TYPE_NONE)
			*answer =
			    (struct answer){ line, type, is_any_date(cell) };
		return;
	}
	const enum convention convention =
	    decisive_convention(table, lookahead->evidence.type, cell);

	if (convention != CONVENTION_NONE) {
		answer->line = line;
		evidence_add(&lookahead->evidence, field, convention, row);
	}
}

void
lookahead_see_cell(
    struct lookahead *lookahead, struct batch *batch, size_t row, size_t field)
{
	note(lookahead, batch->table, field_text(batch, row, field), field,
	    batch->first_row + row, batch_line(batch, row));
}

void
lookahead_see_row(struct lookahead *lookahead, struct batch *batch, size_t row)
{
	const size_t line = batch_line(batch, row);

	for (size_t field = 0; field < batch->table->width; field++)
		note(lookahead, batch->table, field_text(batch, row, field),
		    field, batch->first_row + row, line);
}

/* A walk that has fallen behind holds a block that is gone. */
static void
catch_up(struct lookahead *lookahead, struct batch *batch, size_t row,
    struct block_chain blocks)
{
	const size_t end = batch_row_end(batch, row);

	if (lookahead->iterator.at <= blocks.block->offset + end) {
		row_iterator_start(&lookahead->iterator, batch->table, blocks,
		    end, batch_last_line(batch, row) + 1);
		lookahead->row = batch->first_row + row + 1;
	}
	lookahead->iterator.limit =
	    blocks.block->offset + end + batch->table->max_lookahead;
}

struct answer
lookahead_ask(struct lookahead *lookahead, struct batch *batch, size_t row,
    size_t field, struct block_chain blocks)
{
	const struct table *const table = batch->table;
	const struct row *const found = &lookahead->iterator.parser.row;
	enum row_kind kind;

	/* The file column has one value. */
	if (field >= table->width)
		return lookahead->answers[field];
	catch_up(lookahead, batch, row, blocks);
	while (lookahead->answers[field].line == 0 &&
	    (kind = row_iterator_next(&lookahead->iterator)) != ROW_END) {
		if (kind != ROW_GOOD)
			continue;
		for (size_t i = 0; i < MIN(found->count, table->width); i++)
			note(lookahead, table, row_cell(found, i), i,
			    lookahead->row, found->line);
		lookahead->row++;
	}
	return lookahead->answers[field];
}
