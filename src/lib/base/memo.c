/* A fixed hash table with linear probing, at most a quarter full. */

#include "lib/base/memo.h"

#define KEEP_8 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff

const unsigned char memo_masks[2 * MEMO_KEY_MAX] = { KEEP_8, KEEP_8, KEEP_8,
	KEEP_8 };

/* Returns the slot that holds `key`, or the free slot where it belongs. */
static size_t
probe(const struct memo *memo, const struct memo_key *key)
{
	size_t i = memo_first_slot(key);

	while (memo->slots[i] != 0 &&
	    !memo_same_key(key, &memo->keys[memo->slots[i]]))
		i = (i + 1) % MEMO_SLOTS;
	return i;
}

uint32_t
memo_find_key(const struct memo *memo, const struct memo_key *key)
{
	const size_t entry = memo->slots[probe(memo, key)];

	return entry != 0 ? memo->values[entry] : MEMO_MISS;
}

uint32_t
memo_find(const struct memo *memo, struct text text)
{
	struct memo_key key;

	if (text.len > MEMO_KEY_MAX)
		return MEMO_MISS;
	memo_make_key(&key, text);
	return memo_find_key(memo, &key);
}

void
memo_add(struct memo *memo, struct text text, uint32_t value)
{
	struct memo_key key;

	if (memo_is_full(memo) || text.len > MEMO_KEY_MAX)
		return;
	memo_make_key(&key, text);
	uint16_t *const slot = &memo->slots[probe(memo, &key)];

	if (*slot == 0) {
		*slot = (uint16_t)++memo->count;
		memo->keys[*slot] = key;
		memo->values[*slot] = value;
	}
}
