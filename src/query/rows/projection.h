/*
 * A row filter's output. Each column is a copied column or a computed vector.
 * A tool opens the projection, lists its columns, runs it, and finishes it.
 */
#ifndef WEIR_ROWS_PROJECTION_H
#define WEIR_ROWS_PROJECTION_H

#include "engine/tool.h"
#include "query/rows/appended.h"
#include "query/rows/computed.h"

struct row_writer;

/* What is particular to a tool. Any of the three functions may be NULL. */
struct row_filter {
	/*
	 * As a tool's map: narrows the selection, and points the draft's
	 * vectors at an item for each live row.
	 */
	bool (*map)(void *context, struct row_writer *writer, void *scratch);

	/*
	 * As a tool's commit, before the rows are written. It fills in the
	 * late vectors, and may lower the batch's count to leave out the last
	 * rows.
	 */
	bool (*commit)(void *context, struct row_writer *writer, void *scratch);

	/*
	 * For a filter that writes its rows later: takes the place of writing,
	 * and keeps the rows with row_writer_save or row_writer_copy.
	 */
	void (*save)(void *context, struct row_writer *writer, void *scratch);

	/* For rows of another shape than the columns say; see draft.h. */
	void (*write)(void *context, struct row_writer *writer, void *scratch);

	size_t scratch_size;
	bool no_header_alone; /* no rows, no header */
};

/* Where both are NONE, the filter's `write` supplies the cell. */
struct output_column {
	struct text name;
	size_t column, vector;
	bool late;
};

/*
 * Where some of an output column's cells come from. A column may have several.
 */
struct column_source {
	enum source_kind {
		SOURCE_COPIED,
		SOURCE_COMPUTED,
		SOURCE_APPENDED
	} kind;
	size_t index; /* of an input column, a vector or an appended column */
	size_t output;
};

/* It must last as long as the tool. */
struct projection {
	struct table table;
	struct output_column *columns;
	size_t count, capacity, vector_count;
	size_t *holes, hole_count; /* the late columns' vectors, in order */
	struct writer writer;      /* chosen at the run, unless the tool has */
	bool crlf;                 /* the header ends so */

	struct row_filter filter;
	void *context; /* for the binder and the filter */
	struct column_source *sources;
	size_t source_count, source_capacity;
	const struct appended *appended;
	struct checks *checks;
	size_t saved_lines; /* how many have been written */
	bool header_written;
	struct buffer lines; /* written, and not yet sent */
};

/* `bare` is for a tool that will print a lone figure in place of rows. */
void projection_open(struct projection *, struct words files, binder *,
    void *context, bool bare);

/* These add a column. With no columns, nothing is written. */
void projection_copy(struct projection *, size_t column, struct text name);
void projection_copy_all(struct projection *);

/* A late vector is ready only at the commit, or when a saved row is written. */
void projection_compute(
    struct projection *, size_t vector, struct text name, bool late);

/* Adds one that `write` supplies, with cells from these input columns. */
void projection_supply(
    struct projection *, struct text name, const size_t *columns, size_t count);

/* Adds a second table's, which `write` supplies, once it has all been read. */
void projection_append(struct projection *, const struct appended *);

/* Takes the filter through every row. With NULL, it reads none. */
void projection_run(struct projection *, const struct row_filter *filter,
    struct checks *checks);

/* Writes a padded row from row_writer_save. The late values go by vector. */
void projection_write_saved(
    struct projection *, struct text saved, const struct value *);

/* Sends out the lines that wait. The end of each commit does so too. */
void projection_send_saved(struct projection *);

/* Gives any doubt that is left, completes the output, and exits. */
_Noreturn void projection_finish(struct projection *, enum status);

#endif
