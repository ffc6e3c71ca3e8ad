/*
 * The interface between a tool and the engine. A tool opens its input, and
 * passes a map and a commit to run_tool. driver.c explains which threads run
 * them, and commit.c why a row may be mapped more than once.
 *
 * Call these functions from the main thread.
 */
#ifndef WEIR_ENGINE_TOOL_H
#define WEIR_ENGINE_TOOL_H

#include "csv/read/batch.h"
#include "engine/check.h"
#include "engine/output/output.h"
#include "engine/tally.h"

#define MAX_THREADS 64

/* The options that every tool has. */
struct settings {
	struct table_options table;
	const char *output;
	size_t threads; /* from -j, or 0 for the default */
};

/* parse_command sets this before anything else runs. */
extern const struct settings *settings;

/* Returns the number of threads that -j and the CPUs allow. */
size_t usable_threads(void);

struct tool {
	/*
	 * Works on the batch's selected rows. It runs on any thread, and may
	 * see a row more than once, so it must change only the batch and the
	 * scratch. It returns false after recording a cell error in the batch.
	 */
	bool (*map)(void *context, struct batch *batch, void *scratch);

	/*
	 * Takes each mapped batch once, in input order, on one thread at a
	 * time. Only the commit may change the tool's state or write output. It
	 * returns false to stop the reading, and must then leave at least one
	 * row selected.
	 */
	bool (*commit)(void *context, struct batch *batch, void *scratch);

	/* Must outlive run_tool, since a map may still run after a stop. */
	void *context;

	/* The commit must pass each batch to checks_rows. */
	struct checks *checks;

	/* Each batch in flight has a scratch, zeroed at first and reused. */
	size_t scratch_size;

	bool skips_empty_rows; /* deselect rows of empty cells before the map */
	bool single_threaded;
};

/*
 * Opens the tool's input: the files, or stdin if there are none. `bind` is
 * called with `context` on each likely header, until it accepts one. If the
 * input is empty and the options allow that, the tool exits with success.
 */
void open_input(
    struct table *table, struct words files, binder *bind, void *context);

/* A binder for a tool that reads every column. */
INLINE bool
bind_all_columns(void *context, struct header *header)
{
	(void)context;
	header_use_all(header);
	return true;
}

/* Opens a second table that the tool consults. It gets no file column. */
void open_side_table(
    struct table *table, const char *path, binder *bind, void *context);

/* Passes every row of every file through the tool. */
void run_tool(struct table *table, const struct tool *tool);

#endif
