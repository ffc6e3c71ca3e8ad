/*
 * Remembers what was worked out for a short run of bytes: a verdict, a group,
 * a day. Columns repeat themselves, so most cells cost one look-up and are
 * never trimmed, composed or parsed. A full memo just stops learning.
 */
#ifndef WEIR_BASE_MEMO_H
#define WEIR_BASE_MEMO_H

#include "base/keyset.h"

#define MEMO_SLOTS 8192
#define MEMO_ENTRIES 2048
#define MEMO_KEY_MAX 31
#define MEMO_MISS UINT32_MAX

/* The bytes, then zeros, with the length plus one in the last byte. */
struct memo_key {
	uint64_t words[4];
};

/* A zeroed memo is an empty one. Entry 0 is never used and matches nothing. */
struct memo {
	size_t count;
	uint16_t slots[MEMO_SLOTS];
	uint32_t values[MEMO_ENTRIES];
	struct memo_key keys[MEMO_ENTRIES];
};

extern const unsigned char memo_masks[64];

INLINE struct memo_key
memo_key(struct text text)
{
	const unsigned char *const mask = memo_masks + 32 - text.len;
	struct memo_key key;

	key.words[0] = load64(text.data) & load64(mask);
	key.words[1] = load64(text.data + 8) & load64(mask + 8);
	key.words[2] = load64(text.data + 16) & load64(mask + 16);
	key.words[3] = (load64(text.data + 24) & load64(mask + 24)) |
	    (uint64_t)(text.len + 1) << 56;
	return key;
}

INLINE size_t
memo_home(struct memo_key key)
{
	return (key.words[0] + key.words[1] * UINT64_C(0xd1b54a32d192ed03) +
		   (key.words[2] ^ key.words[3] << 9 ^ key.words[3] >> 55) *
		       UINT64_C(0xaef17502108ef2d9)) *
	    UINT64_C(0x9e3779b97f4a7c15) / (UINT64_MAX / MEMO_SLOTS + 1);
}

/* The text must be padded. */
INLINE uint32_t
memo_find(const struct memo *memo, struct text text)
{
	if (unlikely(text.len > MEMO_KEY_MAX))
		return MEMO_MISS;
	const struct memo_key key = memo_key(text);

	for (size_t i = memo_home(key);; i = (i + 1) % MEMO_SLOTS) {
		const size_t entry = memo->slots[i];
		const uint64_t *const known = memo->keys[entry].words;

		if (likely(
			((known[0] ^ key.words[0]) | (known[1] ^ key.words[1]) |
			    (known[2] ^ key.words[2]) |
			    (known[3] ^ key.words[3])) == 0))
			return memo->values[entry];
		if (entry == 0)
			return MEMO_MISS;
	}
}

INLINE bool
memo_is_full(const struct memo *memo)
{
	return memo->count == MEMO_ENTRIES - 1;
}

void memo_add(struct memo *, struct text, uint32_t value);

#endif
