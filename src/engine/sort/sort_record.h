/*
 * The records that are sorted. In the terms of lib/base/record.h, the key is
 * the first part and the payload the last. The whole is itself a part, so that
 * records can lie end to end:
 *
 *   length of the rest | length of the key | key | payload
 */
#ifndef WEIR_SORT_SORT_RECORD_H
#define WEIR_SORT_SORT_RECORD_H

#include "lib/base/record.h"
#include "lib/value/key.h"

#define RECORD_HEAD (2 * PART_HEAD)

/* Progress is updated after about this many records. */
#define PROGRESS_RECORDS 4096

INLINE struct text
record_key(const char *record)
{
	return part_at(record + PART_HEAD);
}

INLINE struct text
record_payload(const char *record)
{
	return text_after(part_at(record), PART_HEAD + record_key(record).len);
}

INLINE size_t
record_size(const char *record)
{
	return PART_HEAD + part_at(record).len;
}

/* Eight bytes of a padded key from `depth`, big-endian and zero-filled. */
INLINE uint64_t
key_prefix(struct text key, size_t depth)
{
	if (depth >= key.len)
		return 0;
	const size_t len = key.len - depth;

	return key_word(key.data + depth) &
	    (len < 8 ? ~(UINT64_MAX >> 8 * len) : UINT64_MAX);
}

/* As text_compare, but faster. Both keys must be padded. */
INLINE int
key_compare(struct text a, struct text b)
{
	const uint64_t x = key_prefix(a, 0), y = key_prefix(b, 0);

	return likely(x != y) ? ORDER(x, y) : text_compare(a, b);
}

/*
 * To build a record: call record_begin, append the key, call record_end_key,
 * append the payload, and call record_end. `start` is record_begin's result.
 */
INLINE size_t
record_begin(struct buffer *out)
{
	buffer_room(out, RECORD_HEAD);
	out->len += RECORD_HEAD;
	return out->len - RECORD_HEAD;
}

INLINE void
record_end_key(struct buffer *out, size_t start)
{
	part_end(out, start + PART_HEAD);
}

INLINE void
record_end(struct buffer *out, size_t start)
{
	part_end(out, start);
}

#endif
