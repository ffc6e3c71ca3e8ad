/* When two texts are the same name, and how wide a text is on a terminal. */
#ifndef WEIR_UNICODE_UNICODE_H
#define WEIR_UNICODE_UNICODE_H

#include "lib/base/buffer.h"

enum normal_form {
	SAME_TEXT,    /* trimmed and composed, no-break spaces as spaces */
	SAME_LETTERS, /* and in lower case */
	SAME_NAME     /* and with _ and - as spaces */
};

INLINE bool
may_start_space(char c)
{
	return c == ' ' || c == '\t' || c == '\xc2' || c == '\xe2';
}

/* Removes one space of any kind that matching ignores. */
bool take_space(struct text *);
struct text trim_spaces(struct text);

/* Appends the form in which alike texts are equal, and returns it. */
struct text add_normal(struct buffer *, struct text, enum normal_form);

/* Letter for letter, in the Latin, Greek and Cyrillic scripts. */
void add_upper(struct buffer *, struct text);
void add_lower(struct buffer *, struct text);

size_t point_width(uint32_t point);
size_t text_width(struct text);

#endif
