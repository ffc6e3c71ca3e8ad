/* UTF-8 bytes to code points and back. */
#ifndef WEIR_BASE_UTF8_H
#define WEIR_BASE_UTF8_H

#include "base/text.h"

#define UTF8_BOM "\xef\xbb\xbf"
#define UTF8_MAX 4
#define UTF8_VISIBLE_MAX 8

/* A byte that is not UTF-8 stands as this plus its value, and so survives. */
#define RAW_BYTE 0x110000U

/* Removes the first character of a text that is not empty. */
uint32_t utf8_take(struct text *);
size_t utf8_put(char *to, uint32_t point);
bool utf8_is_valid(struct text);

/* Roughly: any character beyond ASCII counts as one. */
size_t utf8_count_letters(struct text);

/* Whether it can move a terminal's cursor, or reorder what is shown. */
bool is_control(uint32_t point);

/* Moves the first character to `to`, as an escape if it is a control or raw. */
size_t utf8_take_visible(struct text *, char *to);

#endif
