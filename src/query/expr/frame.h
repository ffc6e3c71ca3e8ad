/* A program at work on a run of rows, a vector at a time. */
#ifndef WEIR_EXPR_FRAME_H
#define WEIR_EXPR_FRAME_H

#include "csv/read/batch.h"
#include "lib/value/instant.h"
#include "query/expr/program.h"

/* The rows for which a branch is taken. */
struct selection {
	size_t scope, count;
	struct buffer rows;
};

/* The first row that has no result. The rows before it are sound. */
struct failure {
	size_t row; /* NONE if there is none */
	size_t column;
	bool skippable;
	char why[MESSAGE_SIZE / 2];
};

/* Zeroed at first, and kept from run to run. */
struct frame {
	const struct program *program;
	size_t count;
	struct batch *batch; /* only in the map */

	/* For the ordered phases, by row. Only a duration needs the times. */
	const uint32_t *groups;
	const struct instant *times;
	size_t group_count;

	struct vector *vectors;       /* by slot */
	struct selection *selections; /* by depth; the first is all the rows */
	struct arena arena;
	struct buffer text, selected;
	bool cell_failed; /* by a cell, and the batch says how */
	struct failure failure;
	struct buffer complaint;
};

/* Starts a run, and evaluates what needs no other row; or has trouble. */
bool frame_map(struct frame *, const struct program *, struct batch *);

/* Starts a run of rows that were packed. */
void frame_start(struct frame *, const struct program *, size_t count);

/* Says how many rows are sound. If that is not all, the failure says why. */
size_t frame_evaluate(struct frame *, size_t phase);

INLINE struct vector *
frame_vector(const struct frame *frame, const struct node *node)
{
	return &frame->vectors[node->slot];
}

/* The slots that the phases after this one need; returns how many. */
size_t carried_slots(const struct program *, size_t phase, size_t *slots);

/* A row's items in some slots, to bytes and back. Texts stay in the bytes. */
void frame_pack(const struct frame *, const size_t *slots, size_t count,
    size_t row, struct buffer *);
void frame_unpack(struct frame *, const size_t *slots, size_t count, size_t row,
    struct text *);

#endif
