/* A key and its payload, packed after their two lengths. */
#ifndef WEIR_SORT_RECORD_H
#define WEIR_SORT_RECORD_H

#include "lib/value/key.h"

#define RECORD_HEAD 8

INLINE struct text
record_key(const char *record)
{
	return (struct text){ record + RECORD_HEAD, load32(record) };
}

INLINE struct text
record_payload(const char *record)
{
	return (struct text){ record + RECORD_HEAD + load32(record),
		load32(record + 4) };
}

INLINE size_t
record_size(const char *record)
{
	return RECORD_HEAD + (size_t)load32(record) + load32(record + 4);
}

/* Eight bytes of a padded key, from `depth` on, with zeros past its end. */
INLINE uint64_t
key_prefix(struct text key, size_t depth)
{
	if (depth >= key.len)
		return 0;
	const size_t len = key.len - depth;

	return key_word(key.data + depth) &
	    (len < 8 ? ~(UINT64_MAX >> 8 * len) : UINT64_MAX);
}

INLINE int
key_compare(struct text a, struct text b)
{
	const uint64_t x = key_prefix(a, 0), y = key_prefix(b, 0);

	return likely(x != y) ? ORDER(x, y) : text_compare(a, b);
}

/* To build one in place: begin, append the key, divide, append, and end. */
INLINE size_t
record_begin(struct buffer *out)
{
	buffer_room(out, RECORD_HEAD);
	out->len += RECORD_HEAD;
	return out->len - RECORD_HEAD;
}

INLINE void
record_divide(struct buffer *out, size_t start)
{
	const uint32_t len = (uint32_t)(out->len - start - RECORD_HEAD);

	memcpy(out->data + start, &len, sizeof(len));
}

INLINE void
record_end(struct buffer *out, size_t start)
{
	const uint32_t len = (uint32_t)(out->len - start - RECORD_HEAD) -
	    load32(out->data + start);

	memcpy(out->data + start + 4, &len, sizeof(len));
}

#endif
