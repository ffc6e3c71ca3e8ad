/* The column loops for any CPU. */

#include "lib/simd/masks.h"
#include "lib/simd/memo_lookup.h"
#include "lib/simd/simd.h"

bool
lookup_plain(const struct memo *memo, struct cursor cursor,
    const uint32_t *selected, size_t count, uint32_t *values)
{
	return memo_lookup_column(memo, cursor, selected, count, values,
	    memo_make_key, memo_same_key);
}

INLINE bool
read_each(struct cursor cursor, const uint32_t *selected, size_t count,
    char mark, bool quoted, bool longer, struct number *restrict numbers)
{
	bool all = true;

	for (size_t i = 0; i < count; i++) {
		const struct text raw = raw_cell(cursor, selected[i]);
		const struct text cell = quoted ? unquoted(raw) : raw;

		if (unlikely(!(longer && cell.len > 0 ?
			    number_parse_simple(cell, mark, &numbers[i]) :
			    number_parse_short(cell, mark, &numbers[i])))) {
			numbers[i].kind = NUMBER_REFUSED;
			all = false;
		}
	}
	return all;
}

bool
read_numbers_plain(struct cursor cursor, const uint32_t *selected, size_t count,
    char mark, bool quoted, struct number *numbers)
{
	return has_long_cells(cursor, selected, count) ?
	    read_each(cursor, selected, count, mark, quoted, true, numbers) :
	    read_each(cursor, selected, count, mark, quoted, false, numbers);
}

/* Visits only the set bits of a mask, so a dropped row costs almost nothing. */
size_t
keep_plain(uint32_t *selected, size_t count, const unsigned char *keep)
{
	size_t kept = 0;

	for (size_t base = 0; base < count; base += 64) {
		uint64_t bits = 0;

#pragma GCC unroll 8
		for (size_t i = 0; i < 64; i += 8)
			bits |= gather_ones(keep + base + i) << i;
		for (; bits != 0; bits &= bits - 1)
			selected[kept++] =
			    selected[base + (size_t)__builtin_ctzll(bits)];
	}
	return kept;
}
