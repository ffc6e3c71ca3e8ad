#include "run/tool.h"
#include "base/memory.h"
#include "cell/convention.h"
#include "cell/short_years.h"
#include "output/progress.h"
#include "run/driver.h"
#include "table/detect.h"

struct settings settings = { .table.max_row = DEFAULT_MAX_ROW };

static void
refuse_own_output(const struct table *table)
{
	if (output_is_file(&table->source.status))
		die("%s: the input is also the output; use -o to replace a file",
		    table->source.name.text);
}

void
doubt_header(struct table *table)
{
	const struct header *const header = &table->header;

	if (header->named || settings.table.no_header ||
	    settings.table.names != NULL)
		return;
	const struct row *const first =
	    table->dialect.split ? NULL : table_peek(table);

	if (count_values(header->names, header->count) == header->count)
		warning(
		    "%s: the header, which starts \"%s\", looks like data; if it is, "
		    "give --no-header",
		    table->source.name.text, SHOW(header->names[0]));
	else if (first != NULL && !first->quoted &&
	    text_has_any(row_cell(first, 0), USUAL_SEPARATORS) &&
	    type_of(table, row_cell(first, 0)) == TYPE_TEXT)
		warning(
		    "%s:%zu: this looks like several cells, but the header has one; use "
		    "--skip=N if the header is further down",
		    table->source.name.text, first->line);
}

void
open_input(struct table *table, struct words files, binder *bind)
{
	if (!table_open(table, &settings.table, files, bind))
		finish(STATUS_DONE);
}

void
open_side_table(struct table *table, const char *path, binder *bind)
{
	struct table_options *const options = allocate(1, sizeof(*options));
	const char **const paths = allocate(1, sizeof(*paths));

	*options = settings.table;
	options->file_column = NULL;
	paths[0] = path;
	table_open(table, options, (struct words){ paths, 1 }, bind);
}

static void
end_file(struct turns *turns)
{
	warn_of_assumptions(turns->table);
	end_short_year_watch();
	if (turns->total_line != 0)
		warning(
		    "%s:%zu: the last row looks like a total, and was used as data; "
		    "filter it out if it is one",
		    turns->table->source.name.text, turns->total_line);
	turns->table->earlier_rows += turns->rows;
	turns->rows = turns->total_line = turns->filling.blanks = 0;
	turns->filling.heading_left = 0;
	turns->ended = false;
}

void
run(struct table *table, const struct tool *tool)
{
	/* Never freed: after an early stop, a thread may still be using it. */
	struct turns *const turns = allocate(1, sizeof(*turns));

	*turns = (struct turns){ .table = table,
		.tool = tool,

		.filling.parser = &table->parser };
	struct driver *const driver = driver_new(turns);

	tally_start(table->options);
	if (tool->skips_empty_rows && tool->minds_totals)
		doubt_header(table);
	do {
		refuse_own_output(table);
		if (!source_is_file(&table->source))
			output_flush();
		if (!drive(driver))
			break;
		end_file(turns);
		if (table->file + 1 < table->files.count)
			output_flush();
	} while (table_advance(table));
	progress_erase();
	tally_report();
}
