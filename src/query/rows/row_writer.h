/*
 * A row writer formats one batch's output into batch->out. Output can be far
 * larger than input, so the map stops after one piece of PIECE_SIZE bytes. The
 * commit formats the rest, and sends each piece out as it fills.
 *
 * A row writer lives in a thread's scratch, and belongs to whoever has the
 * batch.
 */
#ifndef WEIR_ROWS_ROW_WRITER_H
#define WEIR_ROWS_ROW_WRITER_H

#include "query/rows/copy.h"
#include "query/rows/projection.h"

#define PIECE_SIZE ((size_t)2 << 20)

/*
 * Neighbouring input cells that one copy can take, or else one computed cell.
 */
struct cell_span {
	size_t first, last; /* fields */
	size_t vector;      /* NONE if they are copied */
	bool late;
};

struct row_writer {
	/*
	 * The filter fills these in, each with an item for every selected row.
	 */
	struct computed *vectors;
	const struct text *appended; /* from appended_copy, if there are any */

	/* These are for the checks, and may be NULL. */
	const struct instant *times;
	const uint32_t *groups;

	const struct projection *projection;
	struct batch *batch;
	struct quoting quoting;
	struct cell_span *spans;
	size_t span_count;

	size_t done, kept; /* the rows that are formatted, and their bytes */
	bool in_commit;
};

/* Prepares a zeroed or used row writer for a batch's map. */
void row_writer_start(struct row_writer *rw,
    const struct projection *projection, struct batch *batch);

/* Formats the selected rows from `done` on, as the projection's columns say. */
void row_writer_write(struct row_writer *rw);

/* Appends a record of the index'th selected row, without its late cells. */
void row_writer_save(
    const struct row_writer *rw, struct buffer *out, size_t index);

/* Appends the line for such a record, with the late cells from `values`. */
void add_saved_row(struct buffer *out, const struct projection *projection,
    struct text saved, const struct value *values);

/*
 * In the commit, sends the piece out and returns true. In the map, returns
 * false.
 */
bool row_writer_send(struct row_writer *rw);

/*
 * A filter's own `write` formats the selected rows from `done` on, into the
 * batch's output. It calls row_writer_has_room after each line and
 * row_writer_end_row after each input row, and returns as soon as either gives
 * false.
 */
INLINE bool
row_writer_has_room(struct row_writer *rw)
{
	return likely(rw->batch->out.len < PIECE_SIZE) || row_writer_send(rw);
}

INLINE bool
row_writer_end_row(struct row_writer *rw)
{
	rw->done++;
	rw->kept = rw->batch->out.len;
	return row_writer_has_room(rw);
}

INLINE void
copy_span(struct buffer *out, struct quoting quoting, const char *text,
    const uint32_t *ends, const struct cell_span *span)
{
	const uint32_t start = (ends + span->first)[-1] + 1;
	const struct text raw = { text + start, ends[span->last] - start };

	if (quoting.verbatim)
		copy_verbatim(out, quoting.separator, raw);
	else
		copy_cell(out, quoting, raw);
}

/* Appends a row's cells. The projection must have no computed columns. */
INLINE void
row_writer_copy(const struct row_writer *rw, struct buffer *out, size_t row)
{
	const struct batch *const batch = rw->batch;
	const struct quoting quoting = rw->quoting;
	const char *const text = batch->text;
	const uint32_t *const ends = batch->ends + row * batch->stride;
	const struct cell_span *const end = rw->spans + rw->span_count;

	for (const struct cell_span *span = rw->spans; span < end; span++)
		copy_span(out, quoting, text, ends, span);
}

#endif
