/*
 * A cache from a short text to a 32-bit result, such as a condition's outcome,
 * a group or a day. Columns repeat their values, so most cells cost one lookup,
 * and are never trimmed, normalized or parsed.
 *
 * A text must be padded, and must not end in NUL. A zeroed memo is empty. There
 * is no locking, and nothing is ever evicted.
 */
#ifndef WEIR_BASE_MEMO_H
#define WEIR_BASE_MEMO_H

#include "lib/base/text.h"

#define MEMO_SLOTS 16384
#define MEMO_ENTRIES 4096
#define MEMO_KEY_MAX 32
#define MEMO_MISS UINT32_MAX

/* A text, filled out with zeros. */
struct memo_key {
	uint64_t words[MEMO_KEY_MAX / 8];
};

/* A slot holds an index into `keys` and `values`, or 0 if the slot is free. */
struct memo {
	struct memo_key keys[MEMO_ENTRIES];
	uint32_t values[MEMO_ENTRIES];
	uint16_t slots[MEMO_SLOTS];
	size_t count;
};

/* MEMO_KEY_MAX bytes of 0xff, and then as many zeros. */
extern const unsigned char memo_masks[2 * MEMO_KEY_MAX];

/* Returns a mask that keeps the first `len` bytes of a key. */
INLINE const unsigned char *
memo_mask(size_t len)
{
	return memo_masks + MEMO_KEY_MAX - len;
}

INLINE void
memo_make_key(struct memo_key *restrict key, struct text text)
{
#pragma GCC unroll 4
	for (size_t i = 0; i < LENGTH(key->words); i++)
		key->words[i] = load64(text.data + 8 * i) &
		    load64(memo_mask(text.len) + 8 * i);
}

INLINE bool
memo_same_key(const struct memo_key *a, const struct memo_key *b)
{
	return ((a->words[0] ^ b->words[0]) | (a->words[1] ^ b->words[1]) |
		   (a->words[2] ^ b->words[2]) | (a->words[3] ^ b->words[3])) ==
	    0;
}

/* Returns the slot at which the search for `key` starts. */
INLINE size_t
memo_first_slot(const struct memo_key *key)
{
	const uint64_t sum = key->words[0] + key->words[1] * 0x2545f491 +
	    key->words[2] * 0x6c8e9cf5 + key->words[3] * 0x4f6cdd1d;

	return (sum ^ sum >> 32) * UINT64_C(0x9e3779b97f4a7c15) /
	    (UINT64_MAX / MEMO_SLOTS + 1);
}

INLINE bool
memo_is_full(const struct memo *memo)
{
	return memo->count == MEMO_ENTRIES - 1;
}

/* Both return the stored value, or MEMO_MISS. */
uint32_t memo_find_key(const struct memo *memo, const struct memo_key *key);
uint32_t memo_find(const struct memo *memo, struct text text);

/* Does nothing if the memo is full, or the text is too long or present. */
void memo_add(struct memo *memo, struct text text, uint32_t value);

#endif
