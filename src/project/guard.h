/*
 * The one guard on conventions: will the next stage read this cell as I did?
 * It weighs the evidence that came in against the evidence that went out. All
 * of it runs at a block's turn and counts in rows, so timing has no say.
 */
#ifndef WEIR_PROJECT_GUARD_H
#define WEIR_PROJECT_GUARD_H

#include "cell/writer.h"
#include "project/computed.h"
#include "project/evidence.h"
#include "project/mixture.h"

/* The cells that go from one input column or vector to one output column. */
struct flow {
	size_t output, column, vector; /* one of the last two is NONE */
	struct text name;              /* a vector's */
	struct precedents precedents;
	enum way shown, assumed; /* by its cells and the output, if appended */

	/* In the file that is open. */
	size_t place;   /* the column's, or NONE */
	bool numeric;   /* not all of its early cells were text */
	bool settled;   /* it has written a cell that reads only one way */
	bool marked[2]; /* and one such as 1.234, or 1,234 */
};

/* A written cell that reads two ways. */
struct suspect {
	size_t output, place;
	char mark;
	enum way meant; /* once it is resolved */
	bool moved;     /* to another family of separators */
	const char *blame;
};

/* Zero it first. */
struct guard {
	const struct table *table;
	const struct writer *writer;
	struct flow *flows;
	size_t flow_count, flow_capacity;
	struct suspect *suspects;
	size_t suspect_count, suspect_capacity, resolved;

	struct evidence input, output;
	size_t file;
	size_t window;         /* rows to watch in full before a verdict */
	size_t written;        /* rows watched in full */
	size_t lines_to_watch; /* of the rows that were saved */
	const char *mixed;     /* a cell that goes against an earlier file */
	bool due;              /* a verdict waits for guard_speak */
	struct buffer printed;
	struct parser parser;
};

/* First the flows are added, and then it is started. */
void guard_add_copy(struct guard *, size_t output, size_t column);
void guard_add_vector(
    struct guard *, size_t output, size_t vector, struct text name);
void guard_start(
    struct guard *, const struct table *, const struct writer *, size_t width);

/*
 * Sees the batch's rows from `first` to `end` come in and the live ones go out.
 * Returns how many of those to write before guard_speak, which may be fatal.
 */
size_t guard_watch(struct guard *, struct batch *,
    const struct computed *vectors, size_t first, size_t end);
void guard_speak(struct guard *);

/* After the last file. Rows that were saved are then seen as lines. */
void guard_end_input(struct guard *, bool drops_saved_rows);
void guard_watch_line(struct guard *, struct text line);

void guard_finish(struct guard *);

/*
 * For a table whose cells are appended to another's rows. Those that settle a
 * column may never be written, so a cell that needs them is refused. The other
 * table's guard adopts what is left to doubt.
 */
void guard_appended(struct guard *, struct batch *);
void guard_adopt(
    struct guard *, const struct guard *appended, size_t first_output);

/* For a summary, at a turn: the row's cell names a new group. */
void guard_group_name(struct batch *, size_t row, size_t column);

#endif
