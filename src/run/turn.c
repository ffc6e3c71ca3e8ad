#include "run/turn.h"
#include "cell/short_years.h"
#include "run/mixture.h"
#include "run/tally.h"

/* A ragged row among these may be the true header, below some titles. */
#define EARLY_ROWS 5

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

/* Returns whether the troubled row is to be left out, or else mapped again. */
static bool
look_into_trouble(struct table *table, struct batch *batch, struct ahead ahead)
{
	const size_t row = batch->trouble.row, column = batch->trouble.column;
	const char *const why = settle(table, batch, ahead);

	if (why == NULL)
		return false;
	/* In one column, only a bad row can be told for the header again. */
	if (table->width == 1 &&
	    starts_header(table, cell_text(batch, row, column)))
		batch->repeated_headers++;
	else if (tally_bad_row(table->source.name.text, batch_line(batch, row)))
		report_bad_row("%s %s", batch_blame(batch, row, column), why);
	return true;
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
	if (turns->tool->copies_cells && turns->table->files.count > 1)
		watch_for_mixture(batch);
	for (size_t next = 0, span = batch->rows;
	     wanted && next < batch->rows;) {
		const size_t end = MIN(next + span, batch->rows);

		if (work->mapped || map_rows(turns, work, next, end)) {
			wanted = commit_rows(turns, work, next, end);
			next = end;
			span *= 2;
		} else if (end - next > 1)
			span = MAX(1, batch->trouble.row - next);
		else {
			next += look_into_trouble(turns->table, batch, ahead);
			span = 1;
		}
	}
	tally_passed_over(batch->blank_lines, batch->repeated_headers);
	return wanted;
}

static void
reject_row(const struct turns *turns)
{
	const struct table *const table = turns->table;
	const struct row *const row = &table->parser.row;
	const char *const file = table->source.name.text;
	const size_t width = table->width;

	if (row->broken == 0)
		heed_failure_line(row_cell(row, 0), file, row->line);
	if (!tally_bad_row(file, row->line))
		return;
	if (row->broken != NONE)
		report_bad_row(
		    "%s:%zu: column %s: \"%s\" has text after its closing quote; "
		    "double the quotes inside a quoted cell, or use --skip-bad",
		    file, row->line,
		    row->broken < width ?
			SHOW(table->file_header->names[row->broken]) :
			"past the last",
		    SHOW(row_cell(row, row->broken)));
	else
		report_bad_row(
		    "%s:%zu: the row has %zu cell%s where the header has %zu; %s, or "
		    "use %s%s--skip-bad",
		    file, row->line, row->count, PLURAL(row->count), width,
		    row->count < width ?
			"mend it" :
			"quote any cell that holds the separator",
		    turns->rows < EARLY_ROWS ?
			"--skip=N if the header is further down, or " :
			"",
		    row->count < width ? "--pad or " : "");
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
			reject_row(turns);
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
