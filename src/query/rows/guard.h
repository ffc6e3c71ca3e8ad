/*
 * The one guard on conventions: will the next stage read this cell as I did?
 * It weighs the evidence that came in against the evidence that went out. All
 * of it runs at a block's turn and counts in rows, so timing has no say, but in
 * how many rows have come beyond an early stop.
 */
#ifndef WEIR_ROWS_GUARD_H
#define WEIR_ROWS_GUARD_H

#include "query/rows/appended.h"
#include "query/rows/column_source.h"

/* A written cell that reads two ways. */
struct ambiguous_output {
	size_t output, field;
	char mark;
	enum convention meant; /* once it is resolved */
	bool moved;            /* to another family of separators */
	const char *location;
};

/* Zero it first. */
struct guard {
	const struct table *table;
	const struct writer *writer;
	struct column_source *sources;
	size_t source_count, source_capacity;
	struct ambiguous_output *ambiguous_outputs;
	size_t ambiguous_count, ambiguous_capacity, resolved;

	struct evidence input, output;
	size_t file;
	size_t window;         /* rows to watch in full before a verdict */
	size_t written;        /* rows watched in full */
	size_t lines_to_watch; /* of the rows that were saved */
	const char *mixed;     /* a cell that goes against an earlier file */
	bool due;              /* a verdict waits for guard_speak */
	struct source_reader reader;
};

/* First the flows are added, and then it is started. */
void guard_add_copy(
    struct guard *, size_t output, size_t column, struct text name);
void guard_add_vector(
    struct guard *, size_t output, size_t vector, struct text name);
void guard_add_appended(
    struct guard *, size_t output, const struct appended *, size_t index);
void guard_start(
    struct guard *, const struct table *, const struct writer *, size_t width);

/*
 * Sees the batch's rows from `first` to `end` come in and the live ones go out.
 * Returns how many of those to write before guard_speak, which may be fatal.
 */
size_t guard_watch(struct guard *, struct outgoing, size_t first, size_t end);
void guard_speak(struct guard *);

/* After the last file. Rows that were saved are then seen as lines. */
void guard_end_input(struct guard *, bool drops_saved_rows);
void guard_watch_line(struct guard *, struct text line);

void guard_finish(struct guard *);

/* For a summary, at a turn: the row's cell names a new group. */
void guard_group_name(struct batch *, size_t row, size_t column);

#endif
