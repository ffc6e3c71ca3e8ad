/* Opening a tool's input, and running the tool over each file in order. */

#include "engine/tool.h"
#include "engine/driver.h"
#include "engine/output/progress.h"
#include "lib/base/memory.h"

const struct settings *settings;

static void
refuse_own_output(const struct table *table)
{
	if (output_is_file(&table->source.status))
		die("%s: the input is also the output; use -o to replace a file",
		    table->source.name.text);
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

/* Resets the state that belongs to one file. */
static void
end_file(struct run_state *run)
{
	checks_end_file(run->tool.checks, true);
	run->table->earlier_rows += run->rows;
	run->rows = run->fill.blanks = 0;
	run->fill.heading_left = 0;
	run->ended = false;
}

void
run_tool(struct table *table, const struct tool *tool)
{
	/* Never freed: after an early stop, a thread may still be using it. */
	struct run_state *const run = allocate(1, sizeof(*run));

	*run = (struct run_state){
		.table = table, .tool = *tool, .fill.parser = &table->parser
	};
	struct driver *const driver = driver_new(run);

	tally_start(table->options);
	do {
		refuse_own_output(table);
		checks_begin_file(tool->checks);
		inference_start(&run->inference, table);
		/* Earlier output must not wait for a slow pipe. */
		if (!source_is_file(&table->source))
			output_flush();
		if (!drive(driver)) {
			checks_end_file(tool->checks, false);
			break;
		}
		end_file(run);
		if (table->file + 1 < table->files.count)
			output_flush();
	} while (table_advance(table));
	progress_erase();
	tally_report();
	checks_end_input(tool->checks);
}
