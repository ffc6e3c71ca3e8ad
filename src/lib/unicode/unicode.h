/*
 * Normal forms, letter case and display width of UTF-8 text. Invalid bytes pass
 * through unchanged. Any thread may call, and texts need no padding.
 */
#ifndef WEIR_UNICODE_UNICODE_H
#define WEIR_UNICODE_UNICODE_H

#include "lib/base/buffer.h"
#include "lib/base/byte_vector.h"
#include "lib/base/memo.h"

enum normal_form {
	SAME_TEXT,    /* trimmed and composed, no-break spaces as spaces */
	SAME_LETTERS, /* also case-folded */
	SAME_NAME     /* also with _ and - as spaces */
};

/* Whether the byte can begin one of the spaces that take_space removes. */
INLINE bool
may_start_space(char c)
{
	return c == ' ' || c == '\t' || c == '\xc2' || c == '\xe2';
}

/*
 * Removes a space, a tab or a no-break or thin space from the start of *text,
 * and returns true if one was there. trim_spaces removes all from both ends.
 */
bool take_space(struct text *text);
struct text trim_spaces(struct text text);

/*
 * Appends a form in which equivalent texts have equal bytes. The result points
 * into `out`, and lasts until `out` next grows.
 */
struct text add_normal(
    struct buffer *out, struct text text, enum normal_form form);

/* Append the text with Latin, Greek and Cyrillic letters mapped one to one. */
void add_upper(struct buffer *out, struct text text);
void add_lower(struct buffer *out, struct text text);

/* Return the terminal columns occupied: 0, 1 or 2 for each code point. */
size_t point_width(uint32_t point);
size_t text_width(struct text text);

static_assert(MEMO_KEY_MAX == 2 * BYTE_VECTOR_SIZE, "a mask covers two loads");

/*
 * Whether a padded text is ASCII, with no byte below `lowest` and no space at
 * either end. Such a text is its own SAME_TEXT form, and most cells are so.
 * Three loads cover 48 bytes, so few texts take a branch on their length.
 */
INLINE bool
is_plain_ascii(struct text text, signed char lowest)
{
	const unsigned char *const mask =
	    memo_mask(MIN(text.len, MEMO_KEY_MAX));
	const char *const last = text.data + MAX(text.len, 16) - 16;
	const byte_vector ends =
	    (load_bytes(text.data) < lowest) | (load_bytes(last) < lowest);
	byte_vector odd = (ends & load_bytes(mask)) |
	    ((load_bytes(text.data + 16) < lowest) & load_bytes(mask + 16));

	for (size_t at = 32; unlikely(at + 16 < text.len); at += 16)
		odd |= load_bytes(text.data + at) < lowest;
	return any_bits(odd) == 0 &&
	    (text.len == 0 ||
		(text.data[0] > ' ' && text.data[text.len - 1] > ' '));
}

#endif
