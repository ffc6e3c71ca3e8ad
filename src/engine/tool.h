/* What a tool gives the driver, and what it gets in return. */
#ifndef WEIR_ENGINE_TOOL_H
#define WEIR_ENGINE_TOOL_H

#include "csv/read/batch.h"
#include "engine/output/output.h"
#include "engine/tally.h"

#define MAX_THREADS 64

/* The options that every tool has. */
struct settings {
	struct table_options table;
	const char *output;
	size_t threads; /* 0 to choose */
};

extern struct settings settings;

struct tool {
	/*
	 * Runs on any thread, perhaps more than once for a row, and changes
	 * only the batch and the scratch. False means that the batch has
	 * trouble.
	 */
	bool (*map)(struct batch *, void *scratch);

	/*
	 * Runs once for each row, in input order, and owns all the tool's
	 * state. False stops the reading. If it is NULL, the batch's output is
	 * written.
	 */
	bool (*commit)(struct batch *, void *scratch);

	/*
	 * For a row filter that does not mind totals: whether it writes this
	 * one without its label in front. It may be NULL.
	 */
	bool (*hides_total)(struct batch *, size_t row, size_t label_field);

	size_t scratch_size; /* zeroed at first, and kept from block to block */
	bool skips_empty_rows, minds_totals, single_threaded;
};

/* Opens the table that a row filter or a summary will read. */
void open_input(struct table *, struct words files, binder *);

/* Opens a second table that the tool consults, which has no file column. */
void open_side_table(struct table *, const char *path, binder *);

/* With no name to go by, a title could pass for a header of one column. */
void doubt_title(struct table *);

/* Takes the tool through every row of every file. */
void run_tool(struct table *, const struct tool *);

#endif
