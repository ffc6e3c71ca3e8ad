/* Looks ahead for the cell that answers a question about a column. */

#include <stdlib.h>

#include "csv/column/lookahead.h"
#include "lib/date/date_parse.h"

void
lookahead_start(
    struct lookahead *la, const struct table *table, enum question question)
{
	free(la->answers);
	*la = (struct lookahead){ .question = question,
		.answers =
		    allocate(table->file_header->count, sizeof(struct answer)),
		.evidence = la->evidence,
		.iterator.parser = la->iterator.parser };
	evidence_start(&la->evidence,
	    question == ASK_DATE_ORDER ? TYPE_DATE : TYPE_NUMBER,
	    table->dialect, table->file_header->count);
}

/* Records the cell as its field's answer, if it is the first to give one. */
INLINE void
note(struct lookahead *la, const struct table *table, struct text cell,
    size_t field, size_t row, size_t line)
{
	struct answer *const answer = &la->answers[field];

	if (answer->line > 0)
		return;
	if (la->question == ASK_TYPE) {
		const enum type type = type_of(table, cell);

		if (type != TYPE_NONE)
			*answer =
			    (struct answer){ line, type, is_any_date(cell) };
		return;
	}
	const enum convention convention =
	    decisive_convention(table, la->evidence.type, cell);

	if (convention != CONVENTION_NONE) {
		answer->line = line;
		evidence_add(&la->evidence, field, convention, row);
	}
}

void
lookahead_see_cell(
    struct lookahead *la, struct batch *batch, size_t row, size_t field)
{
	note(la, batch->table, field_text(batch, row, field), field,
	    batch->first_row + row, batch_line(batch, row));
}

void
lookahead_see_row(struct lookahead *la, struct batch *batch, size_t row)
{
	const size_t line = batch_line(batch, row);

	for (size_t field = 0; field < batch->table->width; field++)
		note(la, batch->table, field_text(batch, row, field), field,
		    batch->first_row + row, line);
}

/*
 * Restarts the iterator after the row if it has fallen behind, since its block
 * may be gone. In any case, it moves the limit on.
 */
static void
catch_up(struct lookahead *la, struct batch *batch, size_t row,
    struct block_chain blocks)
{
	const size_t end = batch_row_end(batch, row);

	if (la->iterator.at <= blocks.block->offset + end) {
		row_iterator_start(&la->iterator, batch->table, blocks, end,
		    batch_last_line(batch, row) + 1);
		la->row = batch->first_row + row + 1;
	}
	la->iterator.limit =
	    blocks.block->offset + end + batch->table->max_lookahead;
}

struct answer
lookahead_ask(struct lookahead *la, struct batch *batch, size_t row,
    size_t field, struct block_chain blocks)
{
	const struct table *const table = batch->table;
	const struct row *const found = &la->iterator.parser.row;
	enum row_kind kind;

	/* The file column has one value. */
	if (field >= table->width)
		return la->answers[field];
	catch_up(la, batch, row, blocks);
	while (la->answers[field].line == 0 &&
	    (kind = row_iterator_next(&la->iterator)) != ROW_END) {
		if (kind != ROW_GOOD)
			continue;
		for (size_t i = 0; i < MIN(found->count, table->width); i++)
			note(la, table, row_cell(found, i), i, la->row,
			    found->line);
		la->row++;
	}
	return la->answers[field];
}
