/*
 * Normal forms, letter case and display width of UTF-8 text. Invalid bytes pass
 * through unchanged. Any thread may call, and texts need no padding.
 */
#ifndef WEIR_UNICODE_UNICODE_H
#define WEIR_UNICODE_UNICODE_H

#include "lib/base/buffer.h"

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

#endif
