/*
 * A frame holds the vectors in which a program is evaluated, a node at a time,
 * over some rows. Rows are numbered from 0, so in a map, row i of the frame is
 * batch->selected[i]. The results last until the frame is started again, and
 * their texts may point into the batch.
 *
 * A frame starts zeroed, serves one program, and belongs to one thread at a
 * time. Phases after the map update the program's states, so they must see each
 * row once, in order.
 */
#ifndef WEIR_EXPR_FRAME_H
#define WEIR_EXPR_FRAME_H

#include "csv/read/batch.h"
#include "lib/value/instant.h"
#include "query/expr/program.h"

/* The rows that take the branch whose root is `scope`. */
struct selection {
	size_t scope, count;
	struct buffer rows;
};

/* The first row that has no result. The rows before it are valid. */
struct failure {
	size_t row; /* NONE if there is none */
	size_t column;
	bool skippable;
	char why[MESSAGE_SIZE / 2];
};

struct frame {
	const struct program *program;
	size_t count;
	struct batch *batch; /* only in the map */

	/* The caller sets these for the phases after the map. */
	const uint32_t *groups;      /* by row */
	const struct instant *times; /* by row, for a window such as 30d */
	const int16_t *offsets;      /* those times' offsets, in minutes */
	size_t group_count;

	/*
	 * By input, then by row. The caller sets this for a program over
	 * groups.
	 */
	const struct value *inputs;

	struct matcher **matchers;    /* by node, each made at its first use */
	struct vector *vectors;       /* by slot */
	struct selection *selections; /* by depth; the first is all the rows */
	struct arena arena;           /* holds the texts of results */
	struct buffer text, selected; /* temporary space */
	bool cell_failed; /* a cell was unreadable; see batch->error */
	struct failure failure;
	struct buffer complaint; /* holds batch->error.why */
};

/* Starts the frame and evaluates PHASE_MAP. Returns false on a cell error. */
bool frame_map(
    struct frame *frame, const struct program *program, struct batch *batch);

/* Starts the frame with no batch, for rows that frame_unpack will supply. */
void frame_start(
    struct frame *frame, const struct program *program, size_t count);

/* Returns how many rows are valid. If not all are, frame->failure says why. */
size_t frame_evaluate(struct frame *frame, size_t phase);

INLINE struct vector *
frame_vector(const struct frame *frame, const struct node *node)
{
	return &frame->vectors[node->slot];
}

/* Returns a row's time as its cell gave it. The program must need dates. */
INLINE struct date
frame_date(const struct frame *frame, size_t row)
{
	const struct instant time = frame->times[row];

	assert(frame->program->needs_dates);
	return (struct date){ time.whole,
		(int32_t)(time.fraction / SECOND_NANOS), frame->offsets[row],
		(uint8_t)time.grain, true };
}

/* Lists the slots to carry from `phase` to later phases; returns the count. */
size_t carried_slots(
    const struct program *program, size_t phase, size_t *slots);

/*
 * frame_pack appends one row's items in the given slots to `out`. frame_unpack
 * removes them from *packed, into which their texts then point. Row 0 must be
 * unpacked first.
 */
void frame_pack(const struct frame *frame, const size_t *slots, size_t count,
    size_t row, struct buffer *out);
void frame_unpack(struct frame *frame, const size_t *slots, size_t count,
    size_t row, struct text *packed);

#endif
