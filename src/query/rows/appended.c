/* Copying a second table's cells, and checking their decimal marks. */

#include "query/rows/appended.h"
#include "lib/base/memory.h"

void
appended_add(struct appended *appended, size_t column, struct text name)
{
	ENLARGE(appended->columns, appended->capacity, appended->count + 1);
	appended->columns[appended->count++] =
	    (struct appended_column){ .column = column, .name = name };
}

void
appended_start(struct appended *appended, const struct table *table,
    const struct writer *writer)
{
	appended->writer = writer;
	evidence_start(&appended->evidence, TYPE_NUMBER, table->dialect,
	    table->header.count);
	for (size_t i = 0; i < table->header.count; i++)
		appended->evidence.conventions[i] =
		    (enum convention)table->options->decimal;
}

void
appended_copy(const struct appended *appended, struct buffer *out,
    const struct batch *batch, size_t row)
{
	const struct quoting quoting = quoting_for(appended->writer, batch);

	for (size_t i = 0; i < appended->count; i++)
		copy_cell(out, quoting,
		    raw_cell(
			cursor_on(batch, appended->columns[i].column), row));
}

/* An ambiguous number has exactly three digits after its mark. */
INLINE bool
is_plainly_unambiguous(struct text cell)
{
	size_t digits = 0;

	while (digits < MIN(cell.len, 4) &&
	    is_digit(cell.data[cell.len - 1 - digits]))
		digits++;
	return digits == 4 ||
	    (digits > 0 && digits < 3 && digits < cell.len &&
		is_one_of(cell.data[cell.len - 1 - digits], ".,"));
}

/*
 * Only the first decisive cell matters, and the first ambiguous of each mark.
 */
const bool *
appended_scan(const struct appended *appended, struct batch *batch)
{
	bool *const flagged = batch_array(batch, sizeof(*flagged));

	memset(flagged, 0, batch->count * sizeof(*flagged));
	for (size_t j = 0; j < appended->count; j++) {
		const struct cursor cursor =
		    cursor_on(batch, appended->columns[j].column);
		bool decided = false, ambiguous[2] = { false, false };

		for (size_t i = 0; i < batch->count; i++) {
			const struct text cell =
			    unquoted(raw_cell(cursor, batch->selected[i]));

			if (decided && is_plainly_unambiguous(cell))
				continue;
			const enum convention mark = cell_decimal_mark(cell);
			bool *const seen = mark == CONVENTION_AMBIGUOUS ?
			    &ambiguous[text_has(cell, ',')] :
			    &decided;

			if (!*seen &&
			    (mark == CONVENTION_AMBIGUOUS || is_decisive(mark)))
				flagged[i] = *seen = true;
		}
	}
	return flagged;
}

static void
watch_cell(struct appended *appended, struct appended_column *column,
    struct batch *batch, size_t row)
{
	const struct dialect to = appended->writer->dialect;
	const struct text cell = cell_text(batch, row, column->column);
	const enum convention convention = cell_decimal_mark(cell);

	if (convention == CONVENTION_AMBIGUOUS) {
		if (separator_changes_meaning(batch->table, to, cell))
			die("%s may be read as another number under the output's separator, "
			    "which changes the decimal convention; rewrite the column with "
			    "csvselect -D and COLUMN:num",
			    batch_location(batch, row, column->column));
		column->marked[text_has(cell, ',')] = true;
		if (default_decimal_mark(to, cell) != CONVENTION_NONE)
			column->assumed = default_decimal_mark(to, cell);
	}
	evidence_add(&appended->evidence, column->column, convention, NONE);
	const enum convention settled =
	    appended->evidence.conventions[column->column];

	if (column->assumed != CONVENTION_NONE && settled != CONVENTION_NONE &&
	    column->assumed != settled)
		die("%s is in a column where a cell such as 1,234 may be read as another "
		    "number downstream; rewrite the column with csvselect and COLUMN:num",
		    batch_location(batch, row, column->column));
}

void
appended_watch(
    struct appended *appended, struct batch *batch, const bool *flagged)
{
	for (size_t i = 0; i < batch->count; i++) {
		const size_t row = batch->selected[i];

		if (batch->first_row + row < EARLY_ROW_COUNT)
			evidence_add_row(&appended->evidence, batch, row);
		for (size_t j = 0; flagged[i] && j < appended->count; j++)
			watch_cell(appended, &appended->columns[j], batch, row);
	}
}
