#include "engine/tool.h"
#include "csv/column/convention.h"
#include "csv/column/short_years.h"
#include "csv/dialect/detect.h"
#include "engine/driver.h"
#include "engine/output/progress.h"
#include "lib/base/doubt.h"
#include "lib/base/memory.h"

const struct settings *settings;

static void
refuse_own_output(const struct table *table)
{
	if (output_is_file(&table->source.status))
		die("%s: the input is also the output; use -o to replace a file",
		    table->source.name.text);
}

/* By an option, or by a name that could not be a position. */
static bool
is_header_vouched_for(const struct table *table)
{
	const struct table_options *const options = table->options;

	return options->no_header || options->names != NULL ||
	    options->skip_given || options->header_rows > 0 ||
	    (table->file_header->named && !table->header.may_be_position);
}

static void
doubt_data_as_header(const struct table *table)
{
	const struct text *const names = table->file_header->names;
	size_t others = table->width;

	if (is_header_vouched_for(table))
		return;
	for (size_t i = 0; i < table->width; i++)
		others -= is_usual_missing(names[i], &table->options->missing);
	if (others > 0 && count_values(names, table->width) == others)
		doubt(DOUBT_HEADER_IS_DATA,
		    "%s:%zu: the header, which starts \"%s\", looks like data",
		    table->source.name.text, table->layout.header_line,
		    SHOW(names[0]));
}

void
doubt_title(struct table *table)
{
	if (table->dialect.split || is_header_vouched_for(table))
		return;
	const struct row *const first = table_peek(table);

	if (first != NULL && !first->quoted &&
	    text_has_any(row_cell(first, 0), USUAL_SEPARATORS) &&
	    type_of(table, row_cell(first, 0)) == TYPE_TEXT)
		doubt(DOUBT_HEADER_IS_TITLE,
		    "%s:%zu: this looks like several cells, but the header has one",
		    table->source.name.text, first->line);
}

void
open_input(struct table *table, struct words files, binder *bind, void *context)
{
	if (!table_open(table, &settings->table, files, bind, context))
		finish(STATUS_DONE);
}

void
open_side_table(
    struct table *table, const char *path, binder *bind, void *context)
{
	struct table_options *const options = allocate(1, sizeof(*options));
	const char **const paths = allocate(1, sizeof(*paths));

	*options = settings->table;
	options->file_column = NULL;
	paths[0] = path;
	table_open(table, options, (struct words){ paths, 1 }, bind, context);
}

static void
end_file(struct run_state *state)
{
	doubt_assumptions(&state->inference);
	end_short_year_watch();
	doubt_totals(&state->totals, &state->tool, state->table, true);
	state->totals = (struct totals){ 0 };
	state->table->earlier_rows += state->rows;
	state->rows = state->fill_state.blanks = 0;
	state->fill_state.heading_left = 0;
	state->ended = false;
}

void
run_tool(struct table *table, const struct tool *tool)
{
	/* Never freed: after an early stop, a thread may still be using it. */
	struct run_state *const state = allocate(1, sizeof(*state));

	*state = (struct run_state){ .table = table,
		.tool = *tool,
		.fill_state.parser = &table->parser };
	struct driver *const driver = driver_new(state);

	tally_start(table->options);
	if (tool->skips_empty_rows && tool->minds_totals)
		doubt_title(table);
	do {
		refuse_own_output(table);
		doubt_data_as_header(table);
		inference_start(&state->inference, table);
		if (!source_is_file(&table->source))
			output_flush();
		if (!drive(driver)) {
			doubt_totals(
			    &state->totals, &state->tool, table, false);
			break;
		}
		end_file(state);
		if (table->file + 1 < table->files.count)
			output_flush();
	} while (table_advance(table));
	progress_erase();
	tally_report();
}
