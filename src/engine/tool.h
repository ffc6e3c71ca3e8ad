/* What a tool gives the driver, and what it gets in return. */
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
	size_t threads; /* 0 to choose */
};

/* parse_command sets this before anything else runs. */
extern const struct settings *settings;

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
	 * returns false to stop the reading.
	 */
	bool (*commit)(void *context, struct batch *batch, void *scratch);

	/* It must outlive run_tool, since a map may still run after a stop. */
	void *context;

	/* The commit must pass each batch to checks_rows. */
	struct checks *checks;

	size_t scratch_size; /* zeroed at first, and kept from block to block */
	bool skips_empty_rows, single_threaded;
};

/*
 * Opens the tool's input: the files, or stdin if there are none. `bind` is
 * called with `context` on each likely header, until it accepts one.
 */
void open_input(
    struct table *table, struct words files, binder *bind, void *context);

/* Opens a second table that the tool consults. It gets no file column. */
void open_side_table(
    struct table *table, const char *path, binder *bind, void *context);

/* Passes every row of every file through the tool. */
void run_tool(struct table *table, const struct tool *tool);

#endif
