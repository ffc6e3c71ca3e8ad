#include "engine/bad_row.h"
#include "engine/driver.h"
#include "lib/base/doubt.h"
#include "lib/base/parallel.h"

/* A row that has had so many is likely to have more. */
#define ERRORS_OF_A_WIDE_ROW 8

static bool
map_rows(const struct run_state *run, struct block_work *work, size_t first,
    size_t end)
{
	batch_select(&work->batch, first, end, run->tool.skips_empty_rows);
	work->empty_rows = end - first - work->batch.count;
	in_map = true;
	const bool mapped =
	    run->tool.map(run->tool.context, &work->batch, work->scratch);

	in_map = false;
	return mapped;
}

static bool
parse_whole(const struct table *table, struct block_work *work)
{
	struct fill_state fill = { .parser = &work->parser };
	enum parsed error;
	size_t at = 0;

	table_start_parser(table, &work->parser);
	const enum filled filled = fill_by_parser(
	    &work->batch, &fill, work->blocks.block->text, &at, false, &error);

	work->batch.lines = work->parser.line;
	return filled == FILLED_ALL && fill.blanks == 0 &&
	    fill.heading_left == 0 && work->parser.state == BETWEEN_ROWS;
}

void
map_block(const struct run_state *run, struct block_work *work)
{
	work->batch.table = run->table;
	work->batch.first_row = run->rows;
	work->version = run->table->version;
	work->filled = !work->blocks.block->last && !run->ended &&
	    run->table->simd->scan != NULL &&
	    (fill_by_scanner(&work->batch, work->blocks.block->text) ||
		parse_whole(run->table, work));
	work->mapped = work->filled && work->batch.rows > 0 &&
	    map_rows(run, work, 0, work->batch.rows);
}

static bool
commit_rows(
    struct run_state *run, struct block_work *work, size_t first, size_t end)
{
	struct batch *const batch = &work->batch;
	const bool wanted =
	    run->tool.commit(run->tool.context, batch, work->scratch);

	raise_deferred_doubt();
	/* A tool that stops has read as far as the last row that it kept. */
	if (!wanted)
		end = batch->selected[batch->count - 1] + 1U;
	tally_read(end - first);
	tally_unused("all cells empty", work->empty_rows);
	tally_unused("no match", end - first - work->empty_rows - batch->count);
	return wanted;
}

/* Maps the row once for all its columns, where each would map it again. */
static void
infer_row(struct run_state *run, struct block_work *work, size_t row)
{
	work->batch.defers = true;
	map_rows(run, work, row, row + 1);
	work->batch.defers = false;
	infer_deferred(&run->inference, &work->batch, work->blocks);
}

/*
 * Commits the rows around each trouble in order. The span starts again from
 * one row after a trouble and doubles, so many troubles cost no more than few.
 */
static bool
commit_batch(struct run_state *run, struct block_work *work)
{
	struct batch *const batch = &work->batch;
	bool wanted = true;

	batch->first_row = run->rows;
	run->rows += batch->rows;
	for (size_t next = 0, span = batch->rows, inferred = 0;
	     wanted && next < batch->rows;) {
		const size_t end = MIN(next + span, batch->rows);

		if (work->mapped || map_rows(run, work, next, end)) {
			wanted = commit_rows(run, work, next, end);
			next = end;
			span *= 2;
			inferred = 0;
		} else if (end - next > 1)
			span = MAX(1, batch->error.row - next);
		else {
			if (!infer(&run->inference, batch, work->blocks)) {
				reject_cell(batch, work->blocks);
				next++;
			} else if (++inferred % ERRORS_OF_A_WIDE_ROW == 0)
				infer_row(run, work, next);
			span = 1;
		}
	}
	inference_see(&run->inference, batch, batch->rows);
	tally_passed_over(batch->blank_lines, batch->repeated_headers);
	return wanted;
}

static bool
parse_and_commit(struct run_state *run, struct block_work *work)
{
	const struct table *const table = run->table;
	const struct block *const block = work->blocks.block;
	const bool at_eof = block->last && table->source.error[0] == '\0';
	enum filled filled;
	enum parsed error;
	size_t at = 0;

	work->mapped = false;
	work->batch.first_line = 0;
	do {
		filled = fill_by_parser(
		    &work->batch, &run->fill, block->text, &at, at_eof, &error);
		if (!commit_batch(run, work))
			return false;
		if (filled == FILLED_END) {
			run->ended = run->table->source.unwanted = true;
			return true;
		}
		if (filled == FILLED_BAD_ROW)
			reject_row(table, run->rows, work->blocks, at);
		if (filled == FILLED_ERROR)
			parser_die(
			    &table->parser, error, table->source.name.text);
	} while (filled != FILLED_ALL);
	if (block->last && !at_eof)
		die("%s:%zu: %s", table->source.name.text, table->parser.line,
		    table->source.error);
	return true;
}

bool
commit_block(struct run_state *run, struct block_work *work)
{
	struct parser *const parser = &run->table->parser;
	const struct text text = work->blocks.block->text;

	if (run->ended)
		return true;
	if (!work->filled || parser->state != BETWEEN_ROWS ||
	    run->fill.blanks > 0 || run->fill.heading_left > 0 ||
	    (parser->after_cr && text.data[0] == '\n'))
		return parse_and_commit(run, work);
	work->mapped &= work->version == run->table->version;
	work->batch.first_line = parser->line;
	parser->line += work->batch.lines;
	parser->after_cr = text.data[text.len - 1] == '\r';
	return commit_batch(run, work);
}
