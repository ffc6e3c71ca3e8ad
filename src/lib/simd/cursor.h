/* One column of a scanned block, small enough to live in registers. */
#ifndef WEIR_SIMD_CURSOR_H
#define WEIR_SIMD_CURSOR_H

#include "lib/base/text.h"

/*
 * A cell starts one byte after the previous cell's end. The block's first cell
 * is preceded by an end of -1.
 */
struct cursor {
	const char *text;
	const uint32_t *ends; /* ends[0] is the cell's end offset in row 0 */
	size_t stride;        /* entries of `ends` per row */
};

/* Returns the cell as written, with any quotes. The text is padded. */
INLINE struct text
raw_cell(struct cursor cursor, size_t row)
{
	const uint32_t *const end = cursor.ends + row * cursor.stride;
	const ptrdiff_t before = (int32_t)end[-1];

	return (struct text){ cursor.text + before + 1,
		(size_t)(end[0] - before) - 1 };
}

/* Returns a memo key: the raw cell and the separator or line end after it. */
INLINE struct text
cell_with_terminator(struct cursor cursor, size_t row)
{
	const struct text raw = raw_cell(cursor, row);

	return (struct text){ raw.data, raw.len + 1 };
}

/* Strips a raw cell's outer quotes, if any. Inner quotes stay doubled. */
INLINE struct text
unquoted(struct text raw)
{
	const size_t quote = raw.data[0] == '"';

	return (struct text){ raw.data + quote, raw.len - 2 * quote };
}

/* Samples the cells, and returns true if over an eighth exceed 8 bytes. */
INLINE bool
has_long_cells(struct cursor cursor, const uint32_t *selected, size_t count)
{
	size_t sampled = 0, longer = 0;

	for (size_t i = 0; i < count; i += (count / 16 + 4) | 1, sampled++)
		longer += unquoted(raw_cell(cursor, selected[i])).len > 8;
	return longer * 8 > sampled;
}

#endif
