/* A slice of bytes that belongs to someone else. It may hold NULs. */
#ifndef WEIR_BASE_TEXT_H
#define WEIR_BASE_TEXT_H

#include "lib/base/compiler.h"

struct text {
	const char *data;
	size_t len;
};

INLINE struct text
text_of(const char *string)
{
	return (struct text){ string, strlen(string) };
}

INLINE struct text
text_between(const char *start, const char *end)
{
	return (struct text){ start, (size_t)(end - start) };
}

INLINE struct text
text_head(struct text text, size_t len)
{
	return (struct text){ text.data, len };
}

INLINE struct text
text_after(struct text text, size_t skipped)
{
	return (struct text){ text.data + skipped, text.len - skipped };
}

INLINE bool
text_equal(struct text a, struct text b)
{
	return a.len == b.len && memcmp(a.data, b.data, a.len) == 0;
}

INLINE bool
text_is(struct text text, const char *string)
{
	return text_equal(text, text_of(string));
}

INLINE bool
text_has(struct text text, char byte)
{
	return memchr(text.data, byte, text.len) != NULL;
}

INLINE bool
is_digit(char c)
{
	return c >= '0' && c <= '9';
}

INLINE bool
is_line_end(char c)
{
	return c == '\n' || c == '\r';
}

/*
 * Whether the text starts as 007 does, which makes it a code and not a
 * quantity.
 */
INLINE bool
has_leading_zero(struct text text)
{
	return text.len > 1 && text.data[0] == '0' && is_digit(text.data[1]);
}

int text_compare(struct text, struct text);
bool text_is_ascii(struct text);
bool text_has_any(struct text, const char *bytes);
bool text_starts(struct text, const char *prefix);

/* These remove the affix if it is there, and say whether it was. */
bool text_take(struct text *, const char *prefix);
bool text_take_end(struct text *, const char *suffix);

/* As above and as text_is, ignoring ASCII case; the word is in lower case. */
bool text_take_word(struct text *, const char *word);
bool text_is_word(struct text, const char *word);

/* Reads a text made of digits alone; false if it is not, or overflows. */
bool text_to_size(struct text, size_t *);

#endif
