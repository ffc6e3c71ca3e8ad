#include "base/memo.h"

#define KEEP_8 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff

const unsigned char memo_masks[64] = { KEEP_8, KEEP_8, KEEP_8, KEEP_8 };

void
memo_add(struct memo *memo, struct text text, uint32_t value)
{
	if (memo_is_full(memo) || text.len > MEMO_KEY_MAX ||
	    memo_find(memo, text) != MEMO_MISS)
		return;
	const struct memo_key key = memo_key(text);
	const size_t entry = ++memo->count;
	size_t i = memo_home(key);

	while (memo->slots[i] != 0)
		i = (i + 1) % MEMO_SLOTS;
	memo->slots[i] = (uint16_t)entry;
	memo->keys[entry] = key;
	memo->values[entry] = value;
}
