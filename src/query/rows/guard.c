#include "lib/base/doubt.h"
#include "lib/base/memory.h"
#include "query/rows/verdict.h"

#define MARKS ".,"

static void
add_flow(struct guard *guard, struct flow flow)
{
	ENLARGE(guard->flows, guard->flow_capacity, guard->flow_count + 1);
	guard->flows[guard->flow_count++] = flow;
}

void
guard_add_copy(
    struct guard *guard, size_t output, size_t column, struct text name)
{
	add_flow(guard, (struct flow){ FLOW_COPIED, column, output, name });
}

void
guard_add_vector(
    struct guard *guard, size_t output, size_t vector, struct text name)
{
	add_flow(guard,
	    (struct flow){ FLOW_COMPUTED, vector, output, name,
		.meant = { WAY_POINT, WAY_COMMA } });
}

void
guard_add_appended(struct guard *guard, size_t output,
    const struct appended *appended, size_t index)
{
	const struct appended_column *const column = &appended->columns[index];
	struct flow flow = { FLOW_APPENDED, index, output, column->name };

	for (size_t comma = 0; comma < 2; comma++) {
		flow.ignored[comma] = !column->marked[comma];
		flow.meant[comma] = evidence_reading(
		    &appended->evidence, column->column, MARKS[comma]);
	}
	add_flow(guard, flow);
}

static void
start_file(struct guard *guard)
{
	const struct table *const table = guard->table;

	evidence_start(
	    &guard->input, table->dialect, table->file_header->count);
	guard->file = table->file;
	guard->window = EARLY_ROW_COUNT;
	for (size_t i = 0; i < guard->flow_count; i++) {
		struct flow *const flow = &guard->flows[i];

		flow->place = flow->kind == FLOW_COPIED ?
		    table->places[flow->source] :
		    NONE;
		flow->numeric = flow->settled = false;
		flow->written[0] = flow->written[1] = false;
	}
}

void
guard_start(struct guard *guard, const struct table *table,
    const struct writer *writer, size_t width)
{
	guard->table = table;
	guard->writer = guard->reader.writer = writer;
	guard->lines_to_watch = EARLY_ROW_COUNT;
	evidence_start(&guard->output, writer->dialect, width);

	/* A computed text with the other mark is no number of ours. */
	for (size_t i = 0; i < guard->flow_count; i++)
		if (guard->flows[i].kind == FLOW_COMPUTED)
			guard->flows[i].ignored[writer->mark != ','] = true;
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
	if (flow->kind == FLOW_COPIED)
		evidence_add(&guard->input, flow->place, way, false);
	if (way != WAY_AMBIGUOUS || flow->written[comma])
		return false;
	flow->written[comma] = true;
	return !flow->ignored[comma];
}

static struct suspect
suspect_of(const struct flow *flow, bool comma)
{
	return (struct suspect){ flow->output, flow->place, MARKS[comma],
		flow->meant[comma] };
}

/* The line is 0 if it is no longer known. */
static void
suspect_cell(
    struct guard *guard, const struct flow *flow, struct text cell, size_t line)
{
	const struct table *const table = guard->table;
	struct buffer blame = { 0 };
	struct suspect suspect = suspect_of(flow, text_has(cell, ','));

	buffer_add_string(&blame, table->source.name.text);
	if (line > 0)
		buffer_printf(&blame, ":%zu", line);
	if (flow->name.len > 0)
		buffer_printf(&blame, ": column %s", SHOW(flow->name));
	else
		buffer_printf(&blame, ": column %zu",
		    (flow->kind == FLOW_COPIED ? flow->source : flow->output) +
			1);
	buffer_printf(&blame, ": \"%s\"", SHOW(cell));
	suspect.blame = buffer_string(&blame);
	add_suspect(guard, suspect);
}

static void
watch_row(struct guard *guard, struct outgoing rows, size_t index)
{
	size_t line = 0;

	for (size_t i = 0; i < guard->flow_count; i++) {
		struct flow *const flow = &guard->flows[i];

		if (flow->settled)
			continue;
		const struct text cell =
		    flow_cell(&guard->reader, rows, flow, index);

		if (!see_written(
			guard, flow, cell, guard->written < EARLY_ROW_COUNT))
			continue;
		if (line == 0)
			line = batch_line(rows.batch, rows.batch->live[index]);
		suspect_cell(guard, flow, cell, line);
	}
	guard->written++;
}

/* Whether the flow has yet to write a cell with this mark that is misread. */
static bool
is_at_risk(const struct guard *guard, const struct flow *flow, bool comma)
{
	return !flow->settled && flow->numeric && !flow->written[comma] &&
	    !flow->ignored[comma] &&
	    would_be_misread(guard, suspect_of(flow, comma));
}

static bool
may_hold(const struct batch *batch, char mark)
{
	const struct dialect dialect = batch->table->dialect;

	return mark == dialect.separator && dialect.split ?
	    batch->scan.special :
	    text_has(live_text(batch), mark);
}

/* The next live row with a marked number in a flow at risk; else the count. */
static size_t
find_risk(struct guard *guard, struct outgoing rows, size_t from)
{
	size_t first = rows.batch->count;

	for (size_t comma = 0; comma < 2; comma++) {
		bool looked = false, held = false;

		for (size_t i = 0; i < guard->flow_count; i++) {
			const struct flow *const flow = &guard->flows[i];

			if (!is_at_risk(guard, flow, comma))
				continue;
			if (!looked)
				held = may_hold(rows.batch, MARKS[comma]);
			looked = true;
			for (size_t at = from;
			     at < first && (held || flow->kind != FLOW_COPIED);
			     at++) {
				const struct text cell =
				    flow_cell(&guard->reader, rows, flow, at);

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

	evidence_add_row(&guard->input, batch, row);
	for (size_t i = 0; i < guard->flow_count && table->files.count > 1 &&
	     guard->mixed == NULL;
	     i++) {
		struct flow *const flow = &guard->flows[i];

		if (flow->kind == FLOW_COPIED &&
		    breaks_precedent(&flow->precedents,
			cell_text(batch, row, flow->source), table->file))
			guard->mixed = text_copy(
			    text_of(batch_blame(batch, row, flow->source)))
					   .data;
	}
}

static void
see_input(struct guard *guard, struct batch *batch, size_t first, size_t end)
{
	const struct table *const table = guard->table;

	for (size_t row = first;
	     row < end && batch->first_row + row < EARLY_ROW_COUNT; row++)
		see_early_row(guard, batch, row);

	/* --decimal, or the reading of a column, beats the early rows. */
	for (size_t i = 0; i < table->header.count; i++)
		if (table->header.used[i] &&
		    table->columns[i].decimal.way != WAY_NONE)
			guard->input.ways[table->places[i]] =
			    table->columns[i].decimal.way;
}

size_t
guard_watch(struct guard *guard, struct outgoing rows, size_t first, size_t end)
{
	struct batch *const batch = rows.batch;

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
			    (i = find_risk(guard, rows, i)) == batch->count)
				break;
			guard->window = EARLY_ROW_COUNT;
		}
		watch_row(guard, rows, i);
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

			flow->settled = flow->written[0] = flow->written[1] =
			    false;
		}
	}
}

void
guard_watch_line(struct guard *guard, struct text line)
{
	const struct row *const row = split_written(&guard->reader, line);

	guard->lines_to_watch--;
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
