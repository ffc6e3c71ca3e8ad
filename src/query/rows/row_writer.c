#include "query/rows/row_writer.h"
#include "lib/base/memory.h"

/* A line is sent in parts only if it is longer than a piece. */
#define LONGEST_PIECE (2 * PIECE_SIZE)

static void
plan_spans(struct draft *draft)
{
	const struct projection *const projection = draft->projection;
	struct span *span = draft->spans;

	for (size_t i = 0; i < projection->count; i++) {
		const struct output_column *const c = &projection->columns[i];

		if (c->vector != NONE)
			*span++ = (struct span){ .vector = c->vector,
				.late = c->late };
		if (c->column == NONE)
			continue;
		const size_t place = projection->table.places[c->column];

		if (draft->quoting.verbatim && span > draft->spans &&
		    span[-1].vector == NONE && span[-1].last + 1 == place)
			span[-1].last = place;
		else
			*span++ = (struct span){ place, place, NONE, false };
	}
	draft->span_count = (size_t)(span - draft->spans);
}

void
draft_start(struct draft *draft, const struct projection *projection,
    struct batch *batch)
{
	if (draft->projection == NULL) {
		draft->projection = projection;
		draft->spans = allocate(projection->count, sizeof(struct span));
		draft->vectors =
		    allocate(projection->vector_count, sizeof(struct computed));
	}
	draft->batch = batch;
	draft->quoting = quoting_for(&projection->writer, batch);
	draft->done = draft->kept = draft->prepared.len = 0;
	draft->at_turn = false;
	plan_spans(draft);
}

bool
draft_send(struct draft *draft)
{
	if (!draft->at_turn)
		return false;
	output_write(buffer_text(&draft->batch->out));
	draft->batch->out.len = draft->kept = 0;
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
		buffer_reach(out, end + 1);
		return;
	}
	if (computed.numbers == NULL &&
	    computed.values[index].type == VALUE_TEXT) {
		write_text(out, writer, computed.values[index].text);
		return;
	}
	computed_format(out, computed, index, writer->mark);
	end_value(out, writer, start);
}

/* A length goes before the bytes that it counts, and is filled in after. */
INLINE size_t
open_length(struct buffer *out)
{
	buffer_room(out, sizeof(uint32_t));
	return out->len += sizeof(uint32_t);
}

INLINE void
close_length(struct buffer *out, size_t start)
{
	if (unlikely(out->len - start > UINT32_MAX))
		die("a row that must be kept for later is longer than 4G");
	const uint32_t len = (uint32_t)(out->len - start);

	memcpy(out->data + start - sizeof(len), &len, sizeof(len));
}

INLINE struct text
take_counted(struct text *rest)
{
	const struct text bytes = { rest->data + sizeof(uint32_t),
		load32(rest->data) };

	*rest = text_after(*rest, sizeof(uint32_t) + bytes.len);
	return bytes;
}

/* Returns the late span that it stopped at, or the end. */
INLINE const struct span *
save_spans(const struct draft *draft, struct buffer *out,
    const struct span *span, size_t index)
{
	const struct batch *const batch = draft->batch;
	const uint32_t *const ends =
	    batch->ends + batch->live[index] * batch->stride;
	const struct span *const end = draft->spans + draft->span_count;

	for (; span < end && !span->late; span++)
		if (span->vector == NONE)
			copy_span(out, draft->quoting, batch->text, ends, span);
		else
			write_computed(out, &draft->projection->writer,
			    draft->vectors[span->vector], index);
	return span;
}

/* The cells before each hole are counted; the last ones need not be. */
void
draft_save(const struct draft *draft, struct buffer *out, size_t index)
{
	const struct span *span = draft->spans;

	for (size_t i = 0; i < draft->projection->hole_count; i++) {
		const size_t start = open_length(out);

		span = save_spans(draft, out, span, index) + 1;
		close_length(out, start);
	}
	save_spans(draft, out, span, index);
}

void
add_saved_row(struct buffer *out, const struct projection *projection,
    struct text saved, const struct value *values)
{
	for (size_t i = 0; i < projection->hole_count; i++) {
		buffer_add_padded(out, take_counted(&saved));
		write_computed(out, &projection->writer,
		    (struct computed){ .values = values },
		    projection->holes[i]);
	}
	buffer_add_padded(out, saved);
	end_row(out);
}

static bool
computes_early(const struct draft *draft)
{
	for (size_t i = 0; i < draft->span_count; i++)
		if (draft->spans[i].vector != NONE && !draft->spans[i].late)
			return true;
	return false;
}

void
draft_prepare(struct draft *draft)
{
	const struct batch *const batch = draft->batch;
	struct buffer *const out = &draft->prepared;

	/* Plain copies are as quick to make from the input. */
	if (draft->quoting.verbatim && !computes_early(draft))
		return;
	for (size_t i = 0; i < batch->count && out->len < PIECE_SIZE; i++) {
		const size_t start = open_length(out);

		draft_save(draft, out, i);
		close_length(out, start);
	}
}

static void
write_prepared(struct draft *draft)
{
	const struct projection *const projection = draft->projection;
	struct buffer *const out = &draft->batch->out;
	struct text rest = buffer_text(&draft->prepared);

	while (rest.len > 0 && draft->done < draft->batch->count) {
		struct text saved = take_counted(&rest);

		for (size_t i = 0; i < projection->hole_count; i++) {
			buffer_add_padded(out, take_counted(&saved));
			write_computed(out, &projection->writer,
			    draft->vectors[projection->holes[i]], draft->done);
		}
		buffer_add_padded(out, saved);
		end_row(out);
		draft_end_row(draft);
	}
}

/* One copy a row, and one piece, since it is no longer than the block. */
static void
write_one_span(struct draft *draft)
{
	struct batch *const batch = draft->batch;
	const char *const text = batch->text;
	const uint32_t *const before = batch->ends + draft->spans->first - 1;
	const uint32_t *const last = batch->ends + draft->spans->last;
	const uint32_t *const live = batch->live;
	const size_t count = batch->count, stride = batch->stride;
	char *to = buffer_room(
	    &batch->out, batch->ends[batch->rows * stride - 1] + 1U);

	for (size_t i = draft->done; i < count; i++) {
		const size_t at = live[i] * stride;
		const uint32_t start = before[at] + 1;

		to = copy_padded(
		    to, (struct text){ text + start, last[at] - start });
		*to++ = '\n';
	}
	buffer_reach(&batch->out, to);
	draft->done = count;
	draft->kept = batch->out.len;
}

/* The flags are constants, so that each use is a loop of its own. */
INLINE void
write_spans(struct draft *draft, bool verbatim, bool computes)
{
	struct batch *const batch = draft->batch;
	struct buffer *const out = &batch->out;
	struct quoting quoting = draft->quoting;
	const char *const text = batch->text;
	const struct span *const spans = draft->spans;
	const struct span *const end = spans + draft->span_count;
	const size_t count = batch->count;
	size_t i = draft->done, kept = out->len;

	quoting.verbatim = verbatim;
	for (; i < count; i++, kept = out->len) {
		const uint32_t *const ends =
		    batch->ends + batch->live[i] * batch->stride;
		size_t limit = PIECE_SIZE;

		for (const struct span *span = spans; span < end;
		     span++, limit = LONGEST_PIECE) {
			if (unlikely(out->len >= limit) && !draft_send(draft))
				goto full;
			if (computes && span->vector != NONE)
				write_computed(out, &draft->projection->writer,
				    draft->vectors[span->vector], i);
			else
				copy_span(out, quoting, text, ends, span);
		}
		end_row(out);
	}
full:
	draft->done = i;
	draft->kept = kept;
}

void
draft_write(struct draft *draft)
{
	if (draft->span_count == 0)
		return;
	if (draft->projection->vector_count > 0) {
		write_prepared(draft);
		write_spans(draft, draft->quoting.verbatim, true);
	} else if (!draft->quoting.verbatim)
		write_spans(draft, false, false);
	else if (draft->span_count > 1)
		write_spans(draft, true, false);
	else
		write_one_span(draft);
}
