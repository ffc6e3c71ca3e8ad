#include "lib/base/doubt.h"
#include "lib/base/memory.h"
#include "query/rows/verdict.h"

#define MARKS ".,"

static void
add_source(struct guard *guard, struct column_source source)
{
	ENLARGE(
	    guard->sources, guard->source_capacity, guard->source_count + 1);
	guard->sources[guard->source_count++] = source;
}

void
guard_add_copy(
    struct guard *guard, size_t output, size_t column, struct text name)
{
	add_source(guard,
	    (struct column_source){ SOURCE_COPIED, column, output, name });
}

void
guard_add_vector(
    struct guard *guard, size_t output, size_t vector, struct text name)
{
	add_source(guard,
	    (struct column_source){ SOURCE_COMPUTED, vector, output, name,
		.meant = { CONVENTION_POINT, CONVENTION_COMMA } });
}

void
guard_add_appended(struct guard *guard, size_t output,
    const struct appended *appended, size_t index)
{
	const struct appended_column *const column = &appended->columns[index];
	struct column_source source = { SOURCE_APPENDED, index, output,
		column->name };

	for (size_t comma = 0; comma < 2; comma++) {
		source.ignored[comma] = !column->marked[comma];
		source.meant[comma] =
		    evidence_reading(&appended->evidence, column->column,
			(struct text){ &MARKS[comma], 1 }, EARLY_ROW_COUNT);
	}
	add_source(guard, source);
}

static void
start_file(struct guard *guard)
{
	const struct table *const table = guard->table;

	evidence_start(&guard->input, TYPE_NUMBER, table->dialect,
	    table->file_header->count);
	guard->file = table->file;
	guard->window = EARLY_ROW_COUNT;
	for (size_t i = 0; i < guard->source_count; i++) {
		struct column_source *const source = &guard->sources[i];

		source->field = source->kind == SOURCE_COPIED ?
		    table->fields[source->index] :
		    NONE;
		source->numeric = source->settled = false;
		source->written[0] = source->written[1] = false;
	}
}

void
guard_start(struct guard *guard, const struct table *table,
    const struct writer *writer, size_t width)
{
	guard->table = table;
	guard->writer = guard->reader.writer = writer;
	guard->lines_to_watch = EARLY_ROW_COUNT;
	evidence_start(&guard->output, TYPE_NUMBER, writer->dialect, width);

	/* A computed text with the other mark is no number of ours. */
	for (size_t i = 0; i < guard->source_count; i++)
		if (guard->sources[i].kind == SOURCE_COMPUTED)
			guard->sources[i].ignored[writer->mark != ','] = true;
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
see_written(struct guard *guard, struct column_source *source, struct text cell,
    bool early)
{
	if (source->settled)
		return false;
	const enum convention convention = cell_convention(TYPE_NUMBER, cell);
	const bool comma = text_has(cell, ',');

	source->numeric = source->numeric || convention != CONVENTION_NONE ||
	    is_missing(cell, &guard->table->options->missing);
	source->settled = is_decisive(convention);
	evidence_add(
	    &guard->output, source->output, convention, early ? 0 : NONE);
	if (source->kind == SOURCE_COPIED)
		evidence_add(&guard->input, source->field, convention, NONE);
	if (convention != CONVENTION_AMBIGUOUS || source->written[comma])
		return false;
	source->written[comma] = true;
	return !source->ignored[comma];
}

static struct ambiguous_output
ambiguous_output_of(const struct column_source *source, bool comma)
{
	return (struct ambiguous_output){ source->output, source->field,
		MARKS[comma], source->meant[comma] };
}

/* The line is 0 if it is no longer known. */
static void
note_ambiguous_cell(struct guard *guard, const struct column_source *source,
    struct text cell, size_t line)
{
	const struct table *const table = guard->table;
	struct buffer location = { 0 };
	struct ambiguous_output ambiguous =
	    ambiguous_output_of(source, text_has(cell, ','));

	buffer_add_string(&location, table->source.name.text);
	if (line > 0)
		buffer_printf(&location, ":%zu", line);
	if (source->name.len > 0)
		buffer_printf(&location, ": column %s", SHOW(source->name));
	else
		buffer_printf(&location, ": column %zu",
		    (source->kind == SOURCE_COPIED ? source->index :
						     source->output) +
			1);
	buffer_printf(&location, ": \"%s\"", SHOW(cell));
	ambiguous.location = buffer_string(&location);
	add_ambiguous(guard, ambiguous);
}

static void
watch_row(struct guard *guard, struct outgoing rows, size_t index)
{
	size_t line = 0;

	for (size_t i = 0; i < guard->source_count; i++) {
		struct column_source *const source = &guard->sources[i];

		if (source->settled)
			continue;
		const struct text cell =
		    source_cell(&guard->reader, rows, source, index);

		if (!see_written(
			guard, source, cell, guard->written < EARLY_ROW_COUNT))
			continue;
		if (line == 0)
			line =
			    batch_line(rows.batch, rows.batch->selected[index]);
		note_ambiguous_cell(guard, source, cell, line);
	}
	guard->written++;
}

/* Whether the flow has yet to write a cell with this mark that is misread. */
static bool
is_at_risk(
    const struct guard *guard, const struct column_source *source, bool comma)
{
	return !source->settled && source->numeric && !source->written[comma] &&
	    !source->ignored[comma] &&
	    would_be_misread(guard, ambiguous_output_of(source, comma));
}

static bool
may_hold(const struct batch *batch, char mark)
{
	const struct dialect dialect = batch->table->dialect;

	return mark == dialect.separator && dialect.split ?
	    batch->scan.special :
	    text_has(selected_text(batch), mark);
}

/* The next live row with a marked number in a flow at risk; else the count. */
static size_t
find_risk(struct guard *guard, struct outgoing rows, size_t from)
{
	size_t first = rows.batch->count;

	for (size_t comma = 0; comma < 2; comma++) {
		bool looked = false, held = false;

		for (size_t i = 0; i < guard->source_count; i++) {
			const struct column_source *const source =
			    &guard->sources[i];

			if (!is_at_risk(guard, source, comma))
				continue;
			if (!looked)
				held = may_hold(rows.batch, MARKS[comma]);
			looked = true;
			for (size_t at = from; at < first &&
			     (held || source->kind != SOURCE_COPIED);
			     at++) {
				const struct text cell = source_cell(
				    &guard->reader, rows, source, at);

				if (text_has(cell, MARKS[comma]) &&
				    cell_decimal_mark(cell) != CONVENTION_NONE)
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
	for (size_t i = 0; i < guard->source_count && table->files.count > 1 &&
	     guard->mixed == NULL;
	     i++) {
		struct column_source *const source = &guard->sources[i];

		if (source->kind == SOURCE_COPIED &&
		    breaks_precedent(&source->precedents,
			cell_text(batch, row, source->index), table->file))
			guard->mixed = text_copy(
			    text_of(batch_location(batch, row, source->index)))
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
		    table->columns[i].decimal.convention != CONVENTION_NONE)
			guard->input.conventions[table->fields[i]] =
			    table->columns[i].decimal.convention;
}

size_t
guard_watch(struct guard *guard, struct outgoing rows, size_t first, size_t end)
{
	struct batch *const batch = rows.batch;

	if (guard->source_count == 0)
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
		evidence_start(&guard->output, TYPE_NUMBER,
		    guard->output.dialect, guard->output.width);
		guard->ambiguous_count = guard->resolved = 0;
		for (size_t i = 0; i < guard->source_count; i++) {
			struct column_source *const source = &guard->sources[i];

			source->settled = source->written[0] =
			    source->written[1] = false;
		}
	}
}

void
guard_watch_line(struct guard *guard, struct text line)
{
	const struct row *const row = split_written(&guard->reader, line);

	guard->lines_to_watch--;
	for (size_t i = 0; i < guard->source_count; i++) {
		struct column_source *const source = &guard->sources[i];

		if (source->output < row->count &&
		    see_written(
			guard, source, row_cell(row, source->output), true))
			note_ambiguous_cell(
			    guard, source, row_cell(row, source->output), 0);
	}
}

void
guard_finish(struct guard *guard)
{
	give_verdict(guard);
}
