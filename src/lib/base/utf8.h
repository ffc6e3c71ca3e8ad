/* Conversion between UTF-8 and code points. */
#ifndef WEIR_BASE_UTF8_H
#define WEIR_BASE_UTF8_H

#include "lib/base/text.h"

#define UTF8_BOM "\xef\xbb\xbf"
#define UTF8_MAX 4         /* room for utf8_put */
#define UTF8_VISIBLE_MAX 8 /* room for utf8_take_visible */

/* An invalid byte decodes as RAW_BYTE plus its value, and encodes as itself. */
#define RAW_BYTE 0x110000U

/* The slow path of utf8_take. */
uint32_t utf8_take_any(struct text *text);

/* Removes and returns the first code point. *text must not be empty. */
INLINE uint32_t
utf8_take(struct text *text)
{
	const uint32_t lead = (unsigned char)text->data[0];

	if (lead < 0x80) {
		*text = text_after(*text, 1);
		return lead;
	}
	if (lead >= 0xc2 && lead <= 0xdf && text->len >= 2 &&
	    (text->data[1] & 0xc0) == 0x80) {
		const uint32_t point =
		    (lead & 0x1f) << 6 | (text->data[1] & 0x3f);

		*text = text_after(*text, 2);
		return point;
	}
	/* Passing a copy lets the caller's text stay in registers. */
	struct text rest = *text;
	const uint32_t point = utf8_take_any(&rest);

	*text = rest;
	return point;
}

/* Encodes `point`, and returns the number of bytes written. */
size_t utf8_put(char *to, uint32_t point);

bool utf8_is_valid(struct text text);

/* Counts letters roughly: every non-ASCII character is taken for a letter. */
size_t utf8_count_letters(struct text text);

/* Returns true if `point` can move a terminal's cursor or reorder its text. */
bool is_control(uint32_t point);

/*
 * Moves the first character of *text to `to`, and returns the bytes written. A
 * control character or an invalid byte becomes an escape, such as \n or \xff.
 */
size_t utf8_take_visible(struct text *text, char *to);

#endif
