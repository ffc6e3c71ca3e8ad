#include "engine/commit.h"
#include "csv/column/short_years.h"
#include "engine/bad_row.h"
#include "engine/tally.h"

/* A row that has had so many is likely to have more. */
#define TROUBLES_OF_A_WIDE_ROW 8

static bool
map_rows(const struct turns *turns, struct work *work, size_t first, size_t end)
{
	batch_select(&work->batch, first, end, turns->tool->skips_empty_rows);
	work->empty_rows = end - first - work->batch.count;
	return turns->tool->map(&work->batch, work->scratch);
}

static bool
parse_whole(const struct table *table, struct work *work)
{
	struct filling filling = { .parser = &work->parser };
	enum parsed error;
	size_t at = 0;

	table_start_parser(table, &work->parser);
	const enum filled filled = fill_by_parser(
	    &work->batch, &filling, work->block->text, &at, false, &error);

	work->batch.lines = work->parser.line;
	return filled == FILLED_ALL && filling.blanks == 0 &&
	    filling.heading_left == 0 && work->parser.state == BETWEEN_ROWS;
}

void
work_ahead(const struct turns *turns, struct work *work)
{
	work->batch.table = turns->table;
	work->batch.first_row = turns->rows;
	work->version = turns->table->version;
	work->filled = !work->block->last && !turns->ended &&
	    turns->table->kernels->scan != NULL &&
	    (fill_by_scanner(&work->batch, work->block->text) ||
		parse_whole(turns->table, work));
	work->mapped = work->filled && work->batch.rows > 0 &&
	    map_rows(turns, work, 0, work->batch.rows);
}

static bool
commit_rows(struct turns *turns, struct work *work, size_t first, size_t end)
{
	struct batch *const batch = &work->batch;

	watch_short_years(batch, first, end);
	if (turns->tool->commit == NULL)
		output_write(buffer_text(&batch->out));
	const bool wanted = turns->tool->commit == NULL ||
	    turns->tool->commit(batch, work->scratch);

	/* A tool that stops has read as far as the last row that it kept. */
	if (!wanted)
		end = batch->live[batch->count - 1] + 1U;
	tally_read(end - first);
	tally_unused("all cells empty", work->empty_rows);
	tally_unused("no match", end - first - work->empty_rows - batch->count);
	watch_totals(&turns->totals, turns->tool, batch, first, end);
	return wanted;
}

/* Maps the row once for all its columns, where each would map it again. */
static void
settle_row(
    struct turns *turns, struct work *work, size_t row, struct ahead ahead)
{
	work->batch.defers = true;
	map_rows(turns, work, row, row + 1);
	work->batch.defers = false;
	settle_deferred(&turns->settler, &work->batch, ahead);
}

/*
 * Commits the rows around each trouble in order. The span starts again from
 * one row after a trouble and doubles, so many troubles cost no more than few.
 */
static bool
work_through(struct turns *turns, struct work *work, struct ahead ahead)
{
	struct batch *const batch = &work->batch;
	bool wanted = true;

	batch->first_row = turns->rows;
	turns->rows += batch->rows;
	for (size_t next = 0, span = batch->rows, settled = 0;
	     wanted && next < batch->rows;) {
		const size_t end = MIN(next + span, batch->rows);

		if (work->mapped || map_rows(turns, work, next, end)) {
			wanted = commit_rows(turns, work, next, end);
			next = end;
			span *= 2;
			settled = 0;
		} else if (end - next > 1)
			span = MAX(1, batch->trouble.row - next);
		else {
			if (!settle(&turns->settler, batch, ahead)) {
				reject_cell(batch, ahead);
				next++;
			} else if (++settled % TROUBLES_OF_A_WIDE_ROW == 0)
				settle_row(turns, work, next, ahead);
			span = 1;
		}
	}
	settler_see(&turns->settler, batch, batch->rows);
	tally_passed_over(batch->blank_lines, batch->repeated_headers);
	return wanted;
}

static bool
parse_in_turn(struct turns *turns, struct work *work, struct ahead ahead)
{
	const struct table *const table = turns->table;
	const struct block *const block = work->block;
	const bool ends_well = block->last && table->source.error[0] == '\0';
	enum filled filled;
	enum parsed error;
	size_t at = 0;

	work->mapped = false;
	work->batch.first_line = 0;
	do {
		filled = fill_by_parser(&work->batch, &turns->filling,
		    block->text, &at, ends_well, &error);
		if (!work_through(turns, work, ahead))
			return false;
		if (filled == FILLED_END) {
			turns->ended = turns->table->source.unwanted = true;
			return true;
		}
		if (filled == FILLED_BAD_ROW)
			reject_row(table, turns->rows, ahead, at);
		if (filled == FILLED_ERROR)
			parser_die(
			    &table->parser, error, table->source.name.text);
	} while (filled != FILLED_ALL);
	if (block->last && !ends_well)
		die("%s:%zu: %s", table->source.name.text, table->parser.line,
		    table->source.error);
	return true;
}

bool
take_turn(struct turns *turns, struct work *work, struct ahead ahead)
{
	struct parser *const parser = &turns->table->parser;
	const struct text text = work->block->text;

	if (turns->ended)
		return true;
	if (!work->filled || parser->state != BETWEEN_ROWS ||
	    turns->filling.blanks > 0 || turns->filling.heading_left > 0 ||
	    (parser->after_cr && text.data[0] == '\n'))
		return parse_in_turn(turns, work, ahead);
	work->mapped &= work->version == turns->table->version;
	work->batch.first_line = parser->line;
	parser->line += work->batch.lines;
	parser->after_cr = text.data[text.len - 1] == '\r';
	return work_through(turns, work, ahead);
}
