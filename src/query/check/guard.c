/* Gathering the evidence on a row filter's input and output. See guard.h. */

#include "query/check/guard.h"
#include "lib/base/memory.h"

static struct guarded_source
describe_source(const struct projection *projection, struct column_source from)
{
	struct guarded_source source = { from,
		projection->columns[from.output].name };

	if (from.kind == SOURCE_COPIED)
		source.name = projection->table.header.names[from.index];
	for (size_t m = 0; m < 2; m++)
		if (from.kind == SOURCE_COMPUTED) {
			/*
			 * A computed text with the other mark is not our
			 * number.
			 */
			source.ignored[m] = MARKS[m] != projection->writer.mark;
			source.meant[m] =
			    m == 0 ? CONVENTION_POINT : CONVENTION_COMMA;
		} else if (from.kind == SOURCE_APPENDED) {
			const struct appended *const appended =
			    projection->appended;

			source.ignored[m] =
			    !appended->columns[from.index].marked[m];
			source.meant[m] = evidence_reading(&appended->evidence,
			    appended->columns[from.index].column,
			    (struct text){ &MARKS[m], 1 }, EARLY_ROW_COUNT);
		}
	return source;
}

static void
forget_written(struct guard *guard)
{
	for (size_t i = 0; i < guard->source_count; i++) {
		struct guarded_source *const source = &guard->sources[i];

		source->decided = source->written[0] = source->written[1] =
		    false;
	}
}

static void
start_file(struct guard *guard)
{
	const struct table *const table = guard->table;

	evidence_start(&guard->input, TYPE_NUMBER, table->dialect,
	    table->file_header->count);
	guard->file = table->file;
	guard->window = EARLY_ROW_COUNT;
	forget_written(guard);
	for (size_t i = 0; i < guard->source_count; i++) {
		struct guarded_source *const source = &guard->sources[i];

		source->field = source->from.kind == SOURCE_COPIED ?
		    table->fields[source->from.index] :
		    NONE;
		source->numeric = false;
	}
}

/* This waits for the first batch, when the output's dialect is known. */
static void
start_guard(struct guard *guard, const struct projection *projection)
{
	guard->table = &projection->table;
	guard->writer = &projection->writer;
	guard->source_count = projection->source_count;
	guard->sources = allocate(guard->source_count, sizeof(*guard->sources));
	for (size_t i = 0; i < guard->source_count; i++)
		guard->sources[i] =
		    describe_source(projection, projection->sources[i]);
	evidence_start(&guard->output, TYPE_NUMBER, guard->writer->dialect,
	    projection->count);
	guard->file = NONE;
}

/* Splits cells that were written as CSV. The row lasts until the next call. */
static const struct row *
split_written(struct guard *guard, struct text line)
{
	dialect_start_parser(
	    guard->writer->dialect, &guard->parser, MAX_ROW_LIMIT);
	if (parser_feed(&guard->parser, &line) == PARSED_NOTHING)
		parser_finish(&guard->parser);
	return &guard->parser.row;
}

/* A source's cell in the i'th selected row. It lasts until the next call. */
static struct text
written_cell(struct guard *guard, const struct row_writer *rows,
    struct column_source from, size_t i)
{
	const struct row *const row = &guard->parser.row;

	if (from.kind == SOURCE_COPIED)
		return cell_text(
		    rows->batch, rows->batch->selected[i], from.index);
	if (from.kind == SOURCE_APPENDED) {
		const struct text cells = rows->appended[i];

		if (cells.data != guard->parsed.data ||
		    cells.len != guard->parsed.len)
			split_written(guard, guard->parsed = cells);
		return from.index < row->count ? row_cell(row, from.index) :
						 text_of("");
	}
	const struct computed computed = rows->vectors[from.index];

	/* A row that is being saved does not have its late cells yet. */
	guard->printed.len = 0;
	if (computed.numbers != NULL || computed.values != NULL)
		computed_format(
		    &guard->printed, computed, i, guard->writer->mark);
	return buffer_text(&guard->printed);
}

/*
 * Notes a written cell. Returns true if it is the first ambiguous one of its
 * kind.
 */
static bool
note_written(struct guard *guard, struct guarded_source *source,
    struct text cell, bool early)
{
	if (source->decided)
		return false;
	const enum convention convention = cell_convention(TYPE_NUMBER, cell);
	const bool comma = text_has(cell, ',');

	source->numeric = source->numeric || convention != CONVENTION_NONE ||
	    is_missing(cell, &guard->table->options->missing);
	source->decided = is_decisive(convention);
	evidence_add(
	    &guard->output, source->from.output, convention, early ? 0 : NONE);
	if (source->from.kind == SOURCE_COPIED)
		evidence_add(&guard->input, source->field, convention, NONE);
	if (convention != CONVENTION_AMBIGUOUS || source->written[comma])
		return false;
	source->written[comma] = true;
	return !source->ignored[comma];
}

static struct ambiguous_output
ambiguous_output_of(const struct guarded_source *source, bool comma)
{
	return (struct ambiguous_output){ source->from.output, source->field,
		MARKS[comma], source->meant[comma] };
}

/*
 * The line is 0 for a saved row, whose place in the input is no longer known.
 */
static void
add_ambiguous(struct guard *guard, const struct guarded_source *source,
    struct text cell, size_t line)
{
	const struct column_source from = source->from;
	struct ambiguous_output ambiguous =
	    ambiguous_output_of(source, text_has(cell, ','));
	struct buffer location = { 0 };

	buffer_add_string(&location, guard->table->source.name.text);
	if (line > 0)
		buffer_printf(&location, ":%zu", line);
	if (source->name.len > 0)
		buffer_printf(&location, ": column %s", SHOW(source->name));
	else
		buffer_printf(&location, ": column %zu",
		    (from.kind == SOURCE_COPIED ? from.index : from.output) +
			1);
	buffer_printf(&location, ": \"%s\"", SHOW(cell));
	ambiguous.location = buffer_string(&location);
	ENLARGE(guard->ambiguous, guard->ambiguous_capacity,
	    guard->ambiguous_count + 1);
	guard->ambiguous[guard->ambiguous_count++] = ambiguous;
}

static void
watch_row(struct guard *guard, const struct row_writer *rows, size_t index)
{
	size_t line = 0;

	for (size_t i = 0; i < guard->source_count; i++) {
		struct guarded_source *const source = &guard->sources[i];

		if (source->decided)
			continue;
		const struct text cell =
		    written_cell(guard, rows, source->from, index);

		if (!note_written(
			guard, source, cell, guard->watched < EARLY_ROW_COUNT))
			continue;
		if (line == 0)
			line = batch_line(
			    rows->batch, rows->batch->selected[index]);
		add_ambiguous(guard, source, cell, line);
	}
	guard->watched++;
}

/* Whether the source's first ambiguous cell with this mark would be misread. */
static bool
is_at_risk(
    const struct guard *guard, const struct guarded_source *source, bool comma)
{
	return !source->decided && source->numeric && !source->written[comma] &&
	    !source->ignored[comma] &&
	    would_be_misread(guard, ambiguous_output_of(source, comma));
}

/*
 * Returns the next selected row that has a mark where it is a risk, or the
 * count.
 */
static size_t
find_risk(struct guard *guard, const struct row_writer *rows, size_t from)
{
	size_t first = rows->batch->count;

	for (size_t comma = 0; comma < 2; comma++) {
		bool looked = false, held = false;

		for (size_t i = 0; i < guard->source_count; i++) {
			const struct guarded_source *const source =
			    &guard->sources[i];

			if (!is_at_risk(guard, source, comma))
				continue;
			if (!looked)
				held =
				    batch_may_hold(rows->batch, MARKS[comma]);
			looked = true;
			for (size_t at = from; at < first &&
			     (held || source->from.kind != SOURCE_COPIED);
			     at++) {
				const struct text cell =
				    written_cell(guard, rows, source->from, at);

				if (text_has(cell, MARKS[comma]) &&
				    cell_decimal_mark(cell) != CONVENTION_NONE)
					first = at;
			}
		}
	}
	return first;
}

/*
 * Whether the cell has another convention than its column had in an earlier
 * file.
 */
static bool
breaks_precedent(
    struct precedent *known, enum type type, struct text cell, size_t file)
{
	const enum convention convention = cell_convention(type, cell);

	if (!is_decisive(convention))
		return false;
	if (known->convention == CONVENTION_NONE)
		*known = (struct precedent){ convention, file };
	return known->convention != convention && known->file != file;
}

/* Cells are copied as they are, so several files had better agree. */
static void
compare_with_earlier_files(struct guard *guard, struct batch *batch, size_t row)
{
	for (size_t i = 0; i < guard->source_count && guard->mixed == NULL;
	     i++) {
		struct guarded_source *const source = &guard->sources[i];

		if (source->from.kind != SOURCE_COPIED)
			continue;
		const struct text cell =
		    cell_text(batch, row, source->from.index);

		if (breaks_precedent(
			&source->number, TYPE_NUMBER, cell, guard->file) ||
		    breaks_precedent(
			&source->date, TYPE_DATE, cell, guard->file))
			guard->mixed =
			    batch_keep_location(batch, row, source->from.index);
	}
}

static void
note_input(struct guard *guard, struct batch *batch, size_t end)
{
	const struct table *const table = guard->table;

	for (size_t row = batch->first;
	     row < end && batch->first_row + row < EARLY_ROW_COUNT; row++) {
		evidence_add_row(&guard->input, batch, row);
		if (table->files.count > 1)
			compare_with_earlier_files(guard, batch, row);
	}
	/*
	 * --decimal, or the way that a column was read, beats the early rows.
	 */
	for (size_t i = 0; i < table->header.count; i++)
		if (table->header.used[i] &&
		    table->columns[i].decimal.convention != CONVENTION_NONE)
			guard->input.conventions[table->fields[i]] =
			    table->columns[i].decimal.convention;
}

static bool
writes_cells(void *state, const struct check_subject *subject)
{
	(void)state;
	return subject->projection != NULL &&
	    subject->projection->source_count > 0;
}

static void
watch_rows(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	struct guard *const guard = state;
	struct batch *const batch = rows->batch;

	if (guard->table == NULL)
		start_guard(guard, subject->projection);
	if (guard->file != guard->table->file) {
		if (give_verdict(guard))
			batch->count = 0;
		start_file(guard);
	}
	/* Rows past a stop count if they have come, but are not waited for. */
	note_input(guard, batch, rows->stops ? batch->rows : batch->end);
	for (size_t i = 0; i < batch->count; i++) {
		if (guard->window == 0) {
			if (has_doubted(DOUBT_NEXT_STAGE) ||
			    (i = find_risk(guard, rows->writer, i)) ==
				batch->count)
				break;
			guard->window = EARLY_ROW_COUNT;
		}
		watch_row(guard, rows->writer, i);
		if (--guard->window == 0 && give_verdict(guard))
			batch->count = i + 1;
	}
}

/*
 * If only some saved rows will be written, their lines are the output's
 * evidence.
 */
static void
end_input(void *state, const struct check_subject *subject)
{
	struct guard *const guard = state;

	give_verdict(guard);
	if (subject->drops_saved_rows) {
		evidence_start(&guard->output, TYPE_NUMBER,
		    guard->output.dialect, guard->output.width);
		guard->ambiguous_count = guard->resolved = 0;
		forget_written(guard);
	}
}

static void
watch_line(void *state, struct text line)
{
	struct guard *const guard = state;

	/*
	 * With no input rows, csvlookup --outer drops none of its table's
	 * cells.
	 */
	if (guard->writer == NULL)
		return;
	const struct row *const row = split_written(guard, line);

	for (size_t i = 0; i < guard->source_count; i++) {
		struct guarded_source *const source = &guard->sources[i];
		const size_t output = source->from.output;

		if (output < row->count &&
		    note_written(guard, source, row_cell(row, output), true))
			add_ambiguous(guard, source, row_cell(row, output), 0);
	}
}

static void
finish_guard(void *state, const struct check_subject *subject)
{
	(void)subject;
	give_verdict(state);
}

const struct check guard_check = { sizeof(struct guard), writes_cells,
	watch_rows, finish_guard, .end_input = end_input,
	.saved_line = watch_line };
