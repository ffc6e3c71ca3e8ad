/* UTF-8 bytes to code points and back. */
#ifndef WEIR_BASE_UTF8_H
#define WEIR_BASE_UTF8_H

#include "lib/base/text.h"

#define UTF8_BOM "\xef\xbb\xbf"
#define UTF8_MAX 4
#define UTF8_VISIBLE_MAX 8

/* A byte that is not UTF-8 stands as this plus its value, and so survives. */
#define RAW_BYTE 0x110000U

uint32_t utf8_take_any(struct text *);

/* Removes the first character of a text that is not empty. */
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
	/* A copy, so that the caller's text can stay in registers. */
	struct text rest = *text;
	const uint32_t point = utf8_take_any(&rest);

	*text = rest;
	return point;
}

size_t utf8_put(char *to, uint32_t point);
bool utf8_is_valid(struct text);

/* Roughly: any character beyond ASCII counts as one. */
size_t utf8_count_letters(struct text);

/* Whether it can move a terminal's cursor, or reorder what is shown. */
bool is_control(uint32_t point);

/* Moves the first character to `to`, as an escape if it is a control or raw. */
size_t utf8_take_visible(struct text *, char *to);

#endif
