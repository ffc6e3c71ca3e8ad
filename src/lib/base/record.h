/*
 * The one format for bytes that are kept for later, such as saved rows, group
 * keys and what is sorted. A record is a sequence of parts, and each part comes
 * after its 32-bit length. The last part may go without a length, if the
 * record's end is known. A part may hold another record.
 */
#ifndef WEIR_BASE_RECORD_H
#define WEIR_BASE_RECORD_H

#include "lib/base/buffer.h"
#include "lib/base/error.h"

#define PART_HEAD sizeof(uint32_t)

/* To build a part in place: call this, append the bytes, and call part_end. */
INLINE size_t
part_begin(struct buffer *out)
{
	buffer_room(out, PART_HEAD);
	out->len += PART_HEAD;
	return out->len - PART_HEAD;
}

/* `start` is what part_begin returned. */
INLINE void
part_end(struct buffer *out, size_t start)
{
	if (unlikely(out->len - start - PART_HEAD > UINT32_MAX))
		die("a row that must be kept for later is longer than 4G");
	const uint32_t len = (uint32_t)(out->len - start - PART_HEAD);

	memcpy(out->data + start, &len, sizeof(len));
}

INLINE void
part_add(struct buffer *out, struct text bytes)
{
	const size_t start = part_begin(out);

	buffer_add(out, bytes);
	part_end(out, start);
}

/* The bytes of the part whose length is stored at `head`. */
INLINE struct text
part_at(const char *head)
{
	return (struct text){ head + PART_HEAD, load32(head) };
}

/* Removes a record's first part, and returns that part's bytes. */
INLINE struct text
part_take(struct text *record)
{
	const struct text part = part_at(record->data);

	*record = text_after(*record, PART_HEAD + part.len);
	return part;
}

#endif
