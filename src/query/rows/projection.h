/*
 * A projection is the loop behind the tools that write rows, such as csvselect
 * and csvfilter. Each output column is copied from the input or computed. The
 * map formats the rows, and the commit writes them in input order.
 *
 * A tool calls projection_open, lists its columns, calls projection_run, and
 * ends with projection_finish. All these calls are for the main thread.
 */
#ifndef WEIR_ROWS_PROJECTION_H
#define WEIR_ROWS_PROJECTION_H

#include "engine/tool.h"
#include "query/rows/appended.h"
#include "query/rows/computed.h"

struct row_writer;

/*
 * What is particular to one tool. Any function may be NULL. Each gets the
 * context from projection_open, and finds the batch in the row writer.
 */
struct row_filter {
	/* As a tool's map. It may deselect rows, and it sets rw->vectors. */
	bool (*map)(void *context, struct row_writer *rw, void *scratch);

	/*
	 * As a tool's commit, but before the rows are checked and written. It
	 * sets the late vectors, and may lower the batch's count to drop the
	 * last rows.
	 */
	bool (*commit)(void *context, struct row_writer *rw, void *scratch);

	/*
	 * Runs in the commit in place of writing, for rows that are written
	 * later.
	 */
	void (*save)(void *context, struct row_writer *rw, void *scratch);

	/*
	 * Formats rows that have another shape than the columns; see
	 * row_writer.h.
	 */
	void (*write)(void *context, struct row_writer *rw, void *scratch);

	size_t scratch_size;
	bool skips_empty_rows; /* as in struct tool */
	bool no_header_alone;  /* with no rows, write no header either */
};

/* If both indices are NONE, the filter's `write` supplies the cell. */
struct output_column {
	struct text name;
	size_t column, vector; /* the input column or vector shown */
	bool late;             /* the map cannot compute it */
};

/* Where some of an output column's cells come from. The guard follows these. */
struct column_source {
	enum source_kind {
		SOURCE_COPIED,
		SOURCE_COMPUTED,
		SOURCE_APPENDED
	} kind;
	size_t index; /* of an input column, a vector or an appended column */
	size_t output;
};

struct projection {
	struct table table;
	struct output_column *columns;
	size_t count, capacity, vector_count;
	size_t *holes, hole_count; /* the late columns' vectors, in order */
	struct writer writer; /* set by the tool, or else by projection_run */
	bool crlf;            /* the header ends in CRLF */

	struct row_filter filter;
	void *context; /* for the binder and the filter */
	struct column_source *sources;
	size_t source_count, source_capacity;
	const struct appended *appended;
	struct checks *checks;
	size_t saved_lines; /* how many have been written */
	bool header_written;
	struct buffer lines; /* formatted, but not yet sent to the output */
};

/*
 * Initialises the projection, which must last as long as the tool, and opens
 * its input. `bare` is for a tool that will print a lone figure in place of
 * rows.
 */
void projection_open(struct projection *p, struct words files, binder *bind,
    void *context, bool bare);

/*
 * The next five add output columns. Their names must last as long as the tool.
 */
void projection_copy(struct projection *p, size_t column, struct text name);
void projection_copy_all(struct projection *p);

/* A late vector is ready only in the commit, or when a saved row is written. */
void projection_compute(
    struct projection *p, size_t vector, struct text name, bool late);

/*
 * `write` supplies this column's cells, which it takes from the input
 * `columns`.
 */
void projection_supply(struct projection *p, struct text name,
    const size_t *columns, size_t count);

/* `write` supplies these too. The second table must have been read already. */
void projection_append(struct projection *p, const struct appended *appended);

/*
 * Reads all the input, or with a NULL filter, none. `checks` is from
 * checks_for.
 */
void projection_run(struct projection *p, const struct row_filter *filter,
    struct checks *checks);

/*
 * Writes a padded row from row_writer_save or row_writer_copy. `values` has its
 * late cells, by vector. This and the next may also be called from `save`.
 */
void projection_write_saved(
    struct projection *p, struct text saved, const struct value *values);

/* Sends out the saved rows that are buffered. Each commit ends by doing so. */
void projection_send_saved(struct projection *p);

/* Raises any remaining doubt, completes the output, and exits. */
_Noreturn void projection_finish(struct projection *p, enum status status);

#endif
