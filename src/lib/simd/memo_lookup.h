/* The body of every column_lookup. */
#ifndef WEIR_SIMD_MEMO_LOOKUP_H
#define WEIR_SIMD_MEMO_LOOKUP_H

#include "lib/base/memo.h"
#include "lib/simd/cursor.h"

#define KEYS_AT_ONCE 128

/*
 * make_key and same_key suit the instruction set, and are inlined. One look-up
 * is a long chain of dependent loads. Three short passes (build keys, load
 * slots, compare) let the CPU overlap many more look-ups.
 */
INLINE bool
memo_lookup_column(const struct memo *memo, struct cursor cursor,
    const uint32_t *selected, size_t count, uint32_t *restrict values,
    void (*make_key)(struct memo_key *, struct text),
    bool (*same_key)(const struct memo_key *, const struct memo_key *))
{
	_Alignas(64) struct memo_key keys[KEYS_AT_ONCE];
	uint32_t entries[KEYS_AT_ONCE];
	bool all = true;

	for (size_t some; count > 0;
	     count -= some, selected += some, values += some) {
		some = MIN(count, KEYS_AT_ONCE);

#pragma GCC unroll 4
		for (size_t i = 0; i < some; i++) {
			const struct text cell =
			    cell_with_terminator(cursor, selected[i]);

			if (likely(cell.len <= MEMO_KEY_MAX))
				make_key(&keys[i], cell);
			else
				keys[i] = (struct memo_key){ { 0 } };
		}
#pragma GCC unroll 4
		for (size_t i = 0; i < some; i++)
			entries[i] = memo->slots[memo_first_slot(&keys[i])];
#pragma GCC unroll 4
		for (size_t i = 0; i < some; i++) {
			if (likely(
				same_key(&keys[i], &memo->keys[entries[i]]) &&
				entries[i] != 0))
				values[i] = memo->values[entries[i]];
			else if ((values[i] = entries[i] == 0 ?
					 MEMO_MISS :
					 memo_find_key(memo, &keys[i])) ==
			    MEMO_MISS)
				all = false;
		}
	}
	return all;
}

#endif
