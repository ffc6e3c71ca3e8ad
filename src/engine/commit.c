/*
 * The work on one block: a speculative map, and then the commit.
 *
 * map_block runs before the earlier blocks are committed, so it assumes that
 * the block starts a row, and that the columns' types and conventions will stay
 * as they are. commit_block tests both assumptions. If the first fails, as when
 * a quoted cell spans two blocks, the table's own parser reads the block again.
 * If the second fails, which table->version shows, the batch is mapped again. A
 * wrong guess costs only time.
 *
 * A map may not print, exit or change the table. At a cell that it cannot
 * handle, it records a cell error and gives up. For example, it cannot read
 * "1,5" until the column's decimal mark is known. commit_batch then retries:
 *
 *   1. It maps and commits the rows before that cell's row.
 *   2. It maps the row alone, and passes the error to infer().
 *   3. If infer() learns something, such as the decimal mark, the row is
 *      mapped again. Otherwise it is a bad row, and reject_cell ends the tool
 *      or skips the row.
 *
 * Errors are thus handled in input order, whichever thread met them first.
 */

#include "engine/bad_row.h"
#include "engine/driver.h"
#include "lib/base/doubt.h"
#include "lib/base/parallel.h"

/* A row that has had this many cell errors is likely to have more. */
#define ERRORS_OF_A_WIDE_ROW 8

/* Maps the rows [first, end). Returns false after a cell error. */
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

/*
 * Fills the batch with a private parser. Returns false if the block has a bad
 * row, does not fit in one batch, or leaves state that the next block needs.
 */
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
	work->filled = !work->blocks.block->last &&
	    work->blocks.block->gap_error == 0 && !run->ended &&
	    run->table->simd->scan != NULL &&
	    (fill_by_scanner(&work->batch, work->blocks.block->text) ||
		parse_whole(run->table, work));
	work->mapped = work->filled && work->batch.rows > 0 &&
	    map_rows(run, work, 0, work->batch.rows);
}

/* Commits the rows just mapped. Returns false if the tool stopped. */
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

/*
 * Collects a row's cell errors in one map, and infers from all of them. One map
 * for each error would take time quadratic in the number of columns.
 */
static void
infer_row(struct run_state *run, struct block_work *work, size_t row)
{
	work->batch.defers = true;
	map_rows(run, work, row, row + 1);
	work->batch.defers = false;
	infer_deferred(&run->inference, &work->batch, work->blocks);
}

/*
 * Commits a batch, with the retries described above. Returns false if the tool
 * stopped.
 *
 * Each pass maps `span` rows from `next`. A map works column by column, so its
 * error need not be in the earliest row, and the shorter span may fail too.
 * After an error is handled, the span restarts at one row and doubles with each
 * success. The total work thus stays linear, however many errors there are.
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

/*
 * The slow path: parses the block with the table's parser, which continues from
 * the previous block. Each batch ends at a malformed row or when it is full.
 */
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
	if (work->blocks.block->gap_error != 0)
		source_die_of_gap(
		    &run->table->source, work->blocks.block->gap_error);
	/*
	 * The speculative batch is useless if the previous block left a row,
	 * blank lines, a repeated header or a CRLF unfinished.
	 */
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
