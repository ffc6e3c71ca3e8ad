#include "engine/bad_row.h"
#include "engine/driver.h"
#include "engine/tally.h"
#include "lib/base/doubt.h"
#include "lib/base/parallel.h"

/* A row that has had so many is likely to have more. */
#define ERRORS_OF_A_WIDE_ROW 8

static bool
map_rows(const struct run_state *state, struct block_work *work, size_t first,
    size_t end)
{
	batch_select(&work->batch, first, end, state->tool.skips_empty_rows);
	work->empty_rows = end - first - work->batch.count;
	in_map = true;
	const bool mapped =
	    state->tool.map(state->tool.context, &work->batch, work->scratch);

	in_map = false;
	return mapped;
}

static bool
parse_whole(const struct table *table, struct block_work *work)
{
	struct fill_state fill_state = { .parser = &work->parser };
	enum parsed error;
	size_t at = 0;

	table_start_parser(table, &work->parser);
	const enum filled filled = fill_by_parser(&work->batch, &fill_state,
	    work->blocks.block->text, &at, false, &error);

	work->batch.lines = work->parser.line;
	return filled == FILLED_ALL && fill_state.blanks == 0 &&
	    fill_state.heading_left == 0 && work->parser.state == BETWEEN_ROWS;
}

void
map_block(const struct run_state *state, struct block_work *work)
{
	work->batch.table = state->table;
	work->batch.first_row = state->rows;
	work->version = state->table->version;
	work->filled = !work->blocks.block->last && !state->ended &&
	    state->table->simd->scan != NULL &&
	    (fill_by_scanner(&work->batch, work->blocks.block->text) ||
		parse_whole(state->table, work));
	work->mapped = work->filled && work->batch.rows > 0 &&
	    map_rows(state, work, 0, work->batch.rows);
}

static bool
commit_rows(
    struct run_state *state, struct block_work *work, size_t first, size_t end)
{
	struct batch *const batch = &work->batch;

	const bool wanted =
	    state->tool.commit(state->tool.context, batch, work->scratch);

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
infer_row(struct run_state *state, struct block_work *work, size_t row)
{
	work->batch.defers = true;
	map_rows(state, work, row, row + 1);
	work->batch.defers = false;
	infer_deferred(&state->inference, &work->batch, work->blocks);
}

/*
 * Commits the rows around each trouble in order. The span starts again from
 * one row after a trouble and doubles, so many troubles cost no more than few.
 */
static bool
commit_batch(struct run_state *state, struct block_work *work)
{
	struct batch *const batch = &work->batch;
	bool wanted = true;

	batch->first_row = state->rows;
	state->rows += batch->rows;
	for (size_t next = 0, span = batch->rows, settled = 0;
	     wanted && next < batch->rows;) {
		const size_t end = MIN(next + span, batch->rows);

		if (work->mapped || map_rows(state, work, next, end)) {
			wanted = commit_rows(state, work, next, end);
			next = end;
			span *= 2;
			settled = 0;
		} else if (end - next > 1)
			span = MAX(1, batch->error.row - next);
		else {
			if (!infer(&state->inference, batch, work->blocks)) {
				reject_cell(batch, work->blocks);
				next++;
			} else if (++settled % ERRORS_OF_A_WIDE_ROW == 0)
				infer_row(state, work, next);
			span = 1;
		}
	}
	inference_see(&state->inference, batch, batch->rows);
	tally_passed_over(batch->blank_lines, batch->repeated_headers);
	return wanted;
}

static bool
parse_and_commit(struct run_state *state, struct block_work *work)
{
	const struct table *const table = state->table;
	const struct block *const block = work->blocks.block;
	const bool ends_well = block->last && table->source.error[0] == '\0';
	enum filled filled;
	enum parsed error;
	size_t at = 0;

	work->mapped = false;
	work->batch.first_line = 0;
	do {
		filled = fill_by_parser(&work->batch, &state->fill_state,
		    block->text, &at, ends_well, &error);
		if (!commit_batch(state, work))
			return false;
		if (filled == FILLED_END) {
			state->ended = state->table->source.unwanted = true;
			return true;
		}
		if (filled == FILLED_BAD_ROW)
			reject_row(table, state->rows, work->blocks, at);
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
commit_block(struct run_state *state, struct block_work *work)
{
	struct parser *const parser = &state->table->parser;
	const struct text text = work->blocks.block->text;

	if (state->ended)
		return true;
	if (!work->filled || parser->state != BETWEEN_ROWS ||
	    state->fill_state.blanks > 0 ||
	    state->fill_state.heading_left > 0 ||
	    (parser->after_cr && text.data[0] == '\n'))
		return parse_and_commit(state, work);
	work->mapped &= work->version == state->table->version;
	work->batch.first_line = parser->line;
	parser->line += work->batch.lines;
	parser->after_cr = text.data[text.len - 1] == '\r';
	return commit_batch(state, work);
}
