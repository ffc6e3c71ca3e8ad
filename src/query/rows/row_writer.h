/*
 * One batch's output in the making. The map writes a piece of bounded size, and
 * the turn writes what is left, sending out each piece as it fills.
 */
#ifndef WEIR_ROWS_ROW_WRITER_H
#define WEIR_ROWS_ROW_WRITER_H

#include "query/rows/copy.h"
#include "query/rows/projection.h"

#define PIECE_SIZE ((size_t)2 << 20)

/* Neighbouring cells that one copy can take, or else a vector's cell. */
struct cell_span {
	size_t first, last; /* places in the file's rows */
	size_t vector;      /* NONE if they are copied */
	bool late;
};

struct row_writer {
	/* For the filter to fill in, with an item for each live row. */
	struct computed *vectors;
	const struct text *appended; /* from appended_copy, if there are any */

	const struct instant
	    *times; /* for the checks, if the rows have times */

	const struct projection *projection;
	struct batch *batch;
	struct quoting quoting;
	struct cell_span *spans;
	size_t span_count;

	size_t done, kept; /* the live rows that are written, and their bytes */
	bool in_commit;
};

/* Readies a zeroed or used draft for a batch's map. */
void row_writer_start(
    struct row_writer *, const struct projection *, struct batch *);

/* Writes the live rows from `done` on, as the columns say. */
void row_writer_write(struct row_writer *);

/* Appends the index'th live row, less its late cells, in a lasting form. */
void row_writer_save(const struct row_writer *, struct buffer *, size_t index);

/* Makes a line of such a row and its late values. */
void add_saved_row(struct buffer *, const struct projection *,
    struct text saved, const struct value *);

/* Sends the piece out if this is the turn, and says whether it is. */
bool row_writer_send(struct row_writer *);

/*
 * A filter's own `write` takes the live rows from `done` on. It appends to the
 * batch's output, calls row_writer_has_room after each line and
 * row_writer_end_row after each live row, and returns as soon as either is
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

/* Appends a row's copied cells, where the projection computes none. */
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
