/* The loops that format rows of copied and computed cells. */

#include "query/rows/row_writer.h"
#include "lib/base/memory.h"
#include "lib/base/record.h"

/* A line is sent in parts only if it is longer than a piece. */
#define MAX_PIECE_SIZE (2 * PIECE_SIZE)

/*
 * Cells that go out as they came in, and in the same order, join into one span.
 */
static void
plan_spans(struct row_writer *rw)
{
	const struct projection *const projection = rw->projection;
	struct cell_span *span = rw->spans;

	for (size_t i = 0; i < projection->count; i++) {
		const struct output_column *const c = &projection->columns[i];

		if (c->vector != NONE)
			*span++ = (struct cell_span){ .vector = c->vector,
				.late = c->late };
		if (c->column == NONE)
			continue;
		const size_t field = projection->table.fields[c->column];

		if (rw->quoting.verbatim && span > rw->spans &&
		    span[-1].vector == NONE && span[-1].last + 1 == field)
			span[-1].last = field;
		else
			*span++ =
			    (struct cell_span){ field, field, NONE, false };
	}
	rw->span_count = (size_t)(span - rw->spans);
}

void
row_writer_start(struct row_writer *rw, const struct projection *projection,
    struct batch *batch)
{
	if (rw->projection == NULL) {
		rw->projection = projection;
		rw->spans =
		    allocate(projection->count, sizeof(struct cell_span));
		rw->vectors =
		    allocate(projection->vector_count, sizeof(struct computed));
	}
	rw->batch = batch;
	rw->quoting = quoting_for(&projection->writer, batch);
	rw->done = rw->kept = 0;
	rw->in_commit = false;
	plan_spans(rw);
}

bool
row_writer_send(struct row_writer *rw)
{
	if (!rw->in_commit)
		return false;
	output_write(buffer_text(&rw->batch->out));
	rw->batch->out.len = rw->kept = 0;
	return true;
}

INLINE void
write_computed(struct buffer *out, const struct writer *writer,
    struct computed computed, size_t index)
{
	const size_t start = out->len;
	const char separator = writer->dialect.separator;

	/* These separators never put a number in quotes. */
	if (computed.reals != NULL && likely(computed.reals[index].count > 0) &&
	    likely(separator == ',' || separator == ';' || separator == '\t')) {
		char *const end = put_real(buffer_room(out, REAL_ROOM),
		    &computed.reals[index], writer->mark);

		*end = separator;
		buffer_set_end(out, end + 1);
		return;
	}
	if (computed.numbers == NULL &&
	    computed.values[index].type == TYPE_TEXT) {
		write_text(out, writer, computed.values[index].text);
		return;
	}
	computed_format(out, computed, index, writer->mark);
	end_value(out, writer, start);
}

/* Appends cells up to the next late span, and returns that span or the end. */
INLINE const struct cell_span *
save_spans(const struct row_writer *rw, struct buffer *out,
    const struct cell_span *span, size_t index)
{
	const struct batch *const batch = rw->batch;
	const uint32_t *const ends =
	    batch->ends + batch->selected[index] * batch->stride;
	const struct cell_span *const end = rw->spans + rw->span_count;

	for (; span < end && !span->late; span++)
		if (span->vector == NONE)
			copy_span(out, rw->quoting, batch->text, ends, span);
		else
			write_computed(out, &rw->projection->writer,
			    rw->vectors[span->vector], index);
	return span;
}

/* A saved row is a record, with a new part after each late cell. */
void
row_writer_save(const struct row_writer *rw, struct buffer *out, size_t index)
{
	const struct cell_span *span = rw->spans;

	for (size_t i = 0; i < rw->projection->hole_count; i++) {
		const size_t start = part_begin(out);

		span = save_spans(rw, out, span, index) + 1;
		part_end(out, start);
	}
	save_spans(rw, out, span, index);
}

void
add_saved_row(struct buffer *out, const struct projection *projection,
    struct text saved, const struct value *values)
{
	for (size_t i = 0; i < projection->hole_count; i++) {
		buffer_add_padded(out, part_take(&saved));
		write_computed(out, &projection->writer,
		    (struct computed){ .values = values },
		    projection->holes[i]);
	}
	buffer_add_padded(out, saved);
	end_row(out);
}

/*
 * Each row is one copy. The output is no longer than the block, so it fits one
 * piece.
 */
static void
write_one_span(struct row_writer *rw)
{
	struct batch *const batch = rw->batch;
	const char *const text = batch->text;
	const uint32_t *const before = batch->ends + rw->spans->first - 1;
	const uint32_t *const last = batch->ends + rw->spans->last;
	const uint32_t *const selected = batch->selected;
	const size_t count = batch->count, stride = batch->stride;
	char *to = buffer_room(
	    &batch->out, batch->ends[batch->rows * stride - 1] + 1U);

	for (size_t i = rw->done; i < count; i++) {
		const size_t at = selected[i] * stride;
		const uint32_t start = before[at] + 1;

		to = copy_padded(
		    to, (struct text){ text + start, last[at] - start });
		*to++ = '\n';
	}
	buffer_set_end(&batch->out, to);
	rw->done = count;
	rw->kept = batch->out.len;
}

/*
 * The flags are constants, so that each call becomes a loop with no test of
 * them.
 */
INLINE void
write_spans(struct row_writer *rw, bool verbatim, bool computes)
{
	struct batch *const batch = rw->batch;
	struct buffer *const out = &batch->out;
	struct quoting quoting = rw->quoting;
	const char *const text = batch->text;
	const struct cell_span *const spans = rw->spans;
	const struct cell_span *const end = spans + rw->span_count;
	const size_t count = batch->count;
	size_t i = rw->done, kept = out->len;

	quoting.verbatim = verbatim;
	for (; i < count; i++, kept = out->len) {
		const uint32_t *const ends =
		    batch->ends + batch->selected[i] * batch->stride;
		size_t limit = PIECE_SIZE;

		for (const struct cell_span *span = spans; span < end;
		     span++, limit = MAX_PIECE_SIZE) {
			if (unlikely(out->len >= limit) && !row_writer_send(rw))
				goto full;
			if (computes && span->vector != NONE)
				write_computed(out, &rw->projection->writer,
				    rw->vectors[span->vector], i);
			else
				copy_span(out, quoting, text, ends, span);
		}
		end_row(out);
	}
full:
	rw->done = i;
	rw->kept = kept;
}

void
row_writer_write(struct row_writer *rw)
{
	if (rw->span_count == 0)
		return;
	if (rw->projection->vector_count > 0)
		write_spans(rw, rw->quoting.verbatim, true);
	else if (!rw->quoting.verbatim)
		write_spans(rw, false, false);
	else if (rw->span_count > 1)
		write_spans(rw, true, false);
	else
		write_one_span(rw);
}
