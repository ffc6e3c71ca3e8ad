#include <stdlib.h>

#include "csv/column/convention.h"
#include "csv/column/lookahead.h"
#include "lib/date/date_parse.h"

void
scout_start(
    struct scout *scout, const struct table *table, enum question question)
{
	free(scout->answers);
	*scout = (struct scout){ .question = question,
		.answers =
		    allocate(table->file_header->count, sizeof(struct answer)),
		.first_rows = { NONE, NONE, NONE },
		.walk.parser = scout->walk.parser };
}

INLINE void
note(struct scout *scout, const struct table *table, struct text cell,
    size_t place, size_t row, size_t line)
{
	struct answer *const answer = &scout->answers[place];

	if (answer->line > 0)
		return;
	if (scout->question == ASK_TYPE) {
		const enum type type = type_of(table, cell);

		if (type != TYPE_UNKNOWN)
			*answer = (struct answer){ line, WAY_NONE, type,
				is_any_date(cell) };
		return;
	}
	const enum way way = only_way(table,
	    scout->question == ASK_DATE_ORDER ? TYPE_DATE : TYPE_NUMBER, cell);

	if (way != WAY_NONE) {
		*answer = (struct answer){ line, way };
		scout->first_rows[way] = MIN(scout->first_rows[way], row);
	}
}

INLINE void
note_in_batch(struct scout *scout, struct batch *batch, size_t row,
    size_t place, size_t line)
{
	const struct text raw = raw_cell(cursor_at_place(batch, place), row);

	note(scout, batch->table,
	    batch->scan.special ? unescape(batch, raw) : unquoted(raw), place,
	    batch->first_row + row, line);
}

void
scout_see_cell(
    struct scout *scout, struct batch *batch, size_t row, size_t place)
{
	note_in_batch(scout, batch, row, place, batch_line(batch, row));
}

void
scout_see_row(struct scout *scout, struct batch *batch, size_t row)
{
	const size_t line = batch_line(batch, row);

	for (size_t place = 0; place < batch->table->width; place++)
		note_in_batch(scout, batch, row, place, line);
}

/* A walk that has fallen behind holds a block that is gone. */
static void
catch_up(
    struct scout *scout, struct batch *batch, size_t row, struct ahead ahead)
{
	const size_t end = batch_row_end(batch, row);

	if (scout->walk.at <= ahead.block->offset + end) {
		walk_start(&scout->walk, batch->table, ahead, end,
		    batch_last_line(batch, row) + 1);
		scout->row = batch->first_row + row + 1;
	}
	scout->walk.limit =
	    ahead.block->offset + end + batch->table->look_ahead;
}

struct answer
scout_ask(struct scout *scout, struct batch *batch, size_t row, size_t place,
    struct ahead ahead)
{
	const struct table *const table = batch->table;
	const struct row *const found = &scout->walk.parser.row;
	enum verdict verdict;

	/* The file column has one value. */
	if (place >= table->width)
		return scout->answers[place];
	catch_up(scout, batch, row, ahead);
	while (scout->answers[place].line == 0 &&
	    (verdict = walk_on(&scout->walk)) != ROW_END) {
		if (verdict != ROW_GOOD)
			continue;
		for (size_t i = 0; i < MIN(found->count, table->width); i++)
			note(scout, table, row_cell(found, i), i, scout->row,
			    found->line);
		scout->row++;
	}
	return scout->answers[place];
}

enum way
scout_agreed_way(const struct scout *scout, size_t rows)
{
	const bool point = scout->first_rows[WAY_POINT] < rows,
		   comma = scout->first_rows[WAY_COMMA] < rows;

	return point == comma ? WAY_NONE : point ? WAY_POINT : WAY_COMMA;
}
