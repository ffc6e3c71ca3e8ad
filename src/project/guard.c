#include "base/doubt.h"
#include "base/memory.h"
#include "project/verdict.h"

#define WATCHED_ROWS 200
#define MARKS ".,"

static void
add_flow(struct guard *guard, struct flow flow)
{
	ENLARGE(guard->flows, guard->flow_capacity, guard->flow_count + 1);
	guard->flows[guard->flow_count++] = flow;
}

void
guard_add_copy(struct guard *guard, size_t output, size_t column)
{
	add_flow(guard,
	    (struct flow){
		.output = output, .column = column, .vector = NONE });
}

void
guard_add_vector(
    struct guard *guard, size_t output, size_t vector, struct text name)
{
	add_flow(guard,
	    (struct flow){ .output = output,
		.column = NONE,
		.vector = vector,
		.name = name });
}

static void
start_file(struct guard *guard)
{
	const struct table *const table = guard->table;

	evidence_start(
	    &guard->input, table->dialect, table->file_header->count);
	guard->file = table->file;
	guard->window = WATCHED_ROWS;
	for (size_t i = 0; i < guard->flow_count; i++) {
		struct flow *const flow = &guard->flows[i];

		flow->place =
		    flow->column != NONE ? table->places[flow->column] : NONE;
		flow->numeric = flow->settled = false;
		flow->marked[0] = flow->marked[1] = false;
	}
}

void
guard_start(struct guard *guard, const struct table *table,
    const struct writer *writer, size_t width)
{
	const unsigned adopted = guard->output.seen;

	guard->table = table;
	guard->writer = writer;
	guard->lines_to_watch = WATCHED_ROWS;
	evidence_start(&guard->output, writer->dialect, width);
	guard->output.seen = adopted;
	start_file(guard);
}

/* False if the verdict is fatal, and must wait for the rows before it. */
static bool
close_window(struct guard *guard)
{
	guard->due = messages.strict && has_doubts(guard);
	if (!guard->due)
		give_verdict(guard);
	return !guard->due;
}

void
guard_speak(struct guard *guard)
{
	if (guard->due)
		give_verdict(guard);
}

/* Says whether the cell is the first of its kind to read two ways. */
static bool
see_written(
    struct guard *guard, struct flow *flow, struct text cell, bool early)
{
	if (flow->settled)
		return false;
	const enum way way = ways_to_read(TYPE_NUMBER, cell);
	const bool comma = text_has(cell, ',');

	flow->numeric = flow->numeric || way != WAY_NONE ||
	    is_missing(cell, &guard->table->options->missing);
	flow->settled = is_one_way(way);
	evidence_add(&guard->output, flow->output, way, early);
	if (flow->column != NONE)
		evidence_add(&guard->input, flow->place, way, false);
	if (way != WAY_AMBIGUOUS || flow->marked[comma])
		return false;
	flow->marked[comma] = true;

	/* A computed text with the other mark is no number of ours. */
	return flow->column != NONE || MARKS[comma] == guard->writer->mark;
}

/* The line is 0 if it is no longer known. */
static void
suspect_cell(
    struct guard *guard, const struct flow *flow, struct text cell, size_t line)
{
	const struct table *const table = guard->table;
	struct buffer blame = { 0 };
	struct text name = flow->name;

	if (flow->column != NONE)
		name = table->header.names[flow->column];
	buffer_add_string(&blame, table->source.name.text);
	if (line > 0)
		buffer_printf(&blame, ":%zu", line);
	if (name.len > 0)
		buffer_printf(&blame, ": column %s", SHOW(name));
	else
		buffer_printf(&blame, ": column %zu", flow->column + 1);
	buffer_printf(&blame, ": \"%s\"", SHOW(cell));
	add_suspect(guard,
	    (struct suspect){ .output = flow->output,
		.place = flow->place,
		.mark = MARKS[text_has(cell, ',')],
		.blame = buffer_string(&blame) });
}

/* Where the rows go out, and the vectors if those are known yet. */
struct view {
	struct batch *batch;
	const struct computed *vectors;
};

static struct text
cell_of(struct guard *guard, struct view view, const struct flow *flow,
    size_t index)
{
	if (flow->column != NONE)
		return cell_text(
		    view.batch, view.batch->live[index], flow->column);
	const struct computed computed = view.vectors[flow->vector];

	guard->printed.len = 0;
	if (computed.numbers != NULL || computed.values != NULL)
		computed_format(
		    &guard->printed, computed, index, guard->writer->mark);
	return buffer_text(&guard->printed);
}

static void
watch_row(struct guard *guard, struct view view, size_t index)
{
	size_t line = 0;

	for (size_t i = 0; i < guard->flow_count; i++) {
		struct flow *const flow = &guard->flows[i];

		if (flow->settled)
			continue;
		const struct text cell = cell_of(guard, view, flow, index);

		if (!see_written(
			guard, flow, cell, guard->written < WATCHED_ROWS))
			continue;
		if (line == 0)
			line = batch_line(view.batch, view.batch->live[index]);
		suspect_cell(guard, flow, cell, line);
	}
	guard->written++;
}

/* Whether the flow has yet to write a cell with this mark that is misread. */
static bool
is_at_risk(const struct guard *guard, const struct flow *flow, bool comma)
{
	if (flow->settled || !flow->numeric || flow->marked[comma] ||
	    (flow->column == NONE && MARKS[comma] != guard->writer->mark))
		return false;
	return would_be_misread(guard,
	    (struct suspect){ .output = flow->output,
		.place = flow->place,
		.mark = MARKS[comma] });
}

static bool
may_hold(const struct batch *batch, char mark)
{
	const size_t width = batch->table->file_header->count;
	const struct text last =
	    raw_row(batch, batch->live[batch->count - 1], width);

	if (mark == batch->table->dialect.separator &&
	    batch->table->dialect.split)
		return batch->scan.special;
	return text_has(text_between(raw_row(batch, batch->live[0], width).data,
			    last.data + last.len),
	    mark);
}

/* The next live row with a marked number in a flow at risk; else the count. */
static size_t
find_risk(struct guard *guard, struct view view, size_t from)
{
	size_t first = view.batch->count;

	for (size_t comma = 0; comma < 2; comma++) {
		bool looked = false, held = false;

		for (size_t i = 0; i < guard->flow_count; i++) {
			const struct flow *const flow = &guard->flows[i];

			if (!is_at_risk(guard, flow, comma))
				continue;
			if (!looked)
				held = may_hold(view.batch, MARKS[comma]);
			looked = true;
			for (size_t at = from;
			     at < first && (held || flow->column == NONE);
			     at++) {
				const struct text cell =
				    cell_of(guard, view, flow, at);

				if (text_has(cell, MARKS[comma]) &&
				    marked_way(cell) != WAY_NONE)
					first = at;
			}
		}
	}
	return first;
}

static void
see_early_row(struct guard *guard, struct batch *batch, size_t row)
{
	const struct table *const table = guard->table;

	for (size_t place = 0; place < guard->input.width; place++)
		if (guard->input.ways[place] == WAY_NONE)
			evidence_add(&guard->input, place,
			    marked_way(unquoted(
				raw_cell(cursor_at_place(batch, place), row))),
			    true);
	for (size_t i = 0; i < guard->flow_count && table->files.count > 1 &&
	     guard->mixed == NULL;
	     i++) {
		struct flow *const flow = &guard->flows[i];

		if (flow->column != NONE &&
		    breaks_precedent(&flow->precedents,
			cell_text(batch, row, flow->column), table->file))
			guard->mixed = text_copy(
			    text_of(batch_blame(batch, row, flow->column)))
					   .data;
	}
}

static void
see_input(struct guard *guard, struct batch *batch, size_t first, size_t end)
{
	const struct table *const table = guard->table;

	for (size_t row = first;
	     row < end && batch->first_row + row < WATCHED_ROWS; row++)
		see_early_row(guard, batch, row);

	/* --decimal, or the reading of a column, beats the early rows. */
	for (size_t i = 0; i < table->header.count; i++)
		if (table->header.used[i] &&
		    table->columns[i].decimal.way != WAY_NONE)
			guard->input.ways[table->places[i]] =
			    table->columns[i].decimal.way;
}

size_t
guard_watch(struct guard *guard, struct batch *batch,
    const struct computed *vectors, size_t first, size_t end)
{
	const struct view view = { batch, vectors };

	if (guard->flow_count == 0)
		return batch->count;
	if (guard->file != guard->table->file) {
		if (!close_window(guard))
			return 0;
		start_file(guard);
	}
	see_input(guard, batch, first, end);
	for (size_t i = 0; i < batch->count; i++) {
		if (guard->window == 0) {
			if (has_doubted(DOUBT_NEXT_STAGE) ||
			    (i = find_risk(guard, view, i)) == batch->count)
				break;
			guard->window = WATCHED_ROWS;
		}
		watch_row(guard, view, i);
		if (--guard->window == 0 && !close_window(guard))
			return i + 1;
	}
	return batch->count;
}

void
guard_end_input(struct guard *guard, bool drops_saved_rows)
{
	give_verdict(guard);
	if (drops_saved_rows) {
		evidence_start(
		    &guard->output, guard->output.dialect, guard->output.width);
		guard->suspect_count = guard->resolved = 0;
		for (size_t i = 0; i < guard->flow_count; i++) {
			struct flow *const flow = &guard->flows[i];

			flow->settled = flow->marked[0] = flow->marked[1] =
			    false;
		}
	}
}

void
guard_watch_line(struct guard *guard, struct text line)
{
	const struct row *const row = &guard->parser.row;

	guard->lines_to_watch--;
	dialect_start_parser(
	    guard->writer->dialect, &guard->parser, GREATEST_MAX_ROW);
	if (parser_feed(&guard->parser, &line) != PARSED_ROW)
		return;
	for (size_t i = 0; i < guard->flow_count; i++) {
		struct flow *const flow = &guard->flows[i];

		if (flow->output < row->count &&
		    see_written(guard, flow, row_cell(row, flow->output), true))
			suspect_cell(
			    guard, flow, row_cell(row, flow->output), 0);
	}
}

void
guard_finish(struct guard *guard)
{
	give_verdict(guard);
}
