/* Describing a bad row, and then ending the tool or skipping the row. */

#include "engine/bad_row.h"

#include "engine/tally.h"
#include "lib/date/date_parse.h"

/* A longer bad row is probably a stray quote that swallowed good rows. */
#define MAX_SKIPPED_LINES 100

/*
 * Returns true if the row is to be reported. Under --skip-bad, counts the row,
 * and ends the tool if skipping it would be unsafe.
 */
static bool
count_bad_row(const struct bad_row *bad)
{
	const char *const file = bad->table->source.name.text;
	const size_t line = bad->row->line;
	struct buffer option = { 0 };

	if (!bad->table->options->skip_bad)
		return true;
	if (bad->last_line - line >= MAX_SKIPPED_LINES)
		die("%s:%zu: a bad row runs from here to line %zu, which is too much to "
		    "skip; look for a stray quote%s",
		    file, line, bad->last_line,
		    bad->table->dialect.separator == '\t' ?
			", or give --quotes=none" :
			"");
	if (starts_another_table(bad)) {
		add_until_option(&option, bad->row);
		die("%s:%zu: this looks like another table's header, and its rows would "
		    "pass for this one's; end the table here with %s",
		    file, line, buffer_string(&option));
	}
	return tally_bad_row(file, line);
}

/* Completes and prints `message`, which holds the location and the cause. */
static void
report(const struct bad_row *bad, struct buffer *message)
{
	if (bad->last_line > bad->row->line)
		buffer_printf(
		    message, " (the row runs to line %zu)", bad->last_line);
	buffer_add_string(message, "; ");
	if (!bad->table->options->skip_bad) {
		add_advice(message, bad);
		die("%s", buffer_string(message));
	}
	warning("%sskipping it", buffer_string(message));
	buffer_free(message);
}

/*
 * Returns what is wrong with the cell, and fills in what `bad` needs for the
 * advice. A tool's own message has the form "cause; remedy".
 */
static struct text
cause_of(struct cell_error error, struct bad_row *bad)
{
	const struct text cell = row_cell(bad->row, bad->field);

	if (error.kind == CELL_BAD_ROW) {
		const char *const remedy = strstr(error.why, "; ");

		if (remedy == NULL)
			return text_of(error.why);
		bad->remedy = remedy + 2;
		return text_between(error.why, remedy);
	}
	bad->wants_number = error.kind != CELL_BAD_DATE;
	bad->wants_date = error.kind != CELL_BAD_NUMBER;
	if (!bad->table->dialect.split && bad->rows_above == 0 &&
	    text_has_any(cell, USUAL_SEPARATORS) && !is_any_date(cell) &&
	    !is_any_numeral(cell)) {
		bad->remedy =
		    "use --skip=N if the header is further down, or give -d";
		return text_of(
		    "looks like several cells, but the header has one");
	}
	if (bad->wants_date)
		return text_of(bad->wants_number ?
			"is neither a number nor a date" :
			"is not a date");
	return text_of(looks_like_date(cell) ?
		"is a date, where a number is wanted" :
		"is not a number");
}

void
reject_cell(struct batch *batch, struct block_chain blocks)
{
	const struct table *const table = batch->table;
	const struct cell_error error = batch->error;
	struct row row = { 0 };
	struct bad_row bad = { .table = table,
		.row = &row,
		.rows_above = batch->first_row + error.row,
		.last_line = batch_last_line(batch, error.row),
		.blocks = blocks,
		.end = batch_row_end(batch, error.row),
		.field = table->fields[error.column] };
	struct buffer message = { 0 };

	batch_copy_row(
	    batch, error.row, MAX(table->width, bad.field + 1), &row);

	/* With one column, a repeated header shows only as a cell error. */
	if (table->width == 1 && starts_header(table, row_cell(&row, 0)))
		batch->repeated_headers++;
	else if (count_bad_row(&bad)) {
		buffer_printf(&message, "%s ",
		    batch_location(batch, error.row, error.column));
		buffer_add(&message, cause_of(error, &bad));
		report(&bad, &message);
	}
	row_free(&row);
}

void
reject_row(const struct table *table, size_t rows_above,
    struct block_chain blocks, size_t end)
{
	const struct row *const row = &table->parser.row;
	const struct bad_row bad = { .table = table,
		.row = row,
		.rows_above = rows_above,
		.last_line = table->parser.line - 1,
		.blocks = blocks,
		.end = end,
		.field = row->broken };
	struct buffer message = { 0 };

	/* An upstream tool's failure line parses as a broken first cell. */
	if (row->broken == 0)
		die_on_failure_line(
		    row_cell(row, 0), table->source.name.text, row->line);
	if (!count_bad_row(&bad))
		return;
	buffer_printf(&message, "%s:%zu: ", table->source.name.text, row->line);
	if (row->broken != NONE)
		buffer_printf(&message,
		    "column %s: \"%s\" has text after its closing quote",
		    row->broken < table->width ?
			SHOW(table->file_header->names[row->broken]) :
			"past the last",
		    SHOW(row_cell(row, row->broken)));
	else
		buffer_printf(&message,
		    "the row has %zu cell%s where the header has %zu",
		    row->count, PLURAL(row->count), table->width);
	report(&bad, &message);
}
