/*
 * A text is a slice of bytes that it does not own. It may contain NULs, and
 * need not end in one. No function here needs padding.
 */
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
is_ascii_letter(char c)
{
	return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

INLINE bool
is_one_of(char c, const char *bytes)
{
	return c != '\0' && strchr(bytes, c) != NULL;
}

INLINE bool
is_line_end(char c)
{
	return c == '\n' || c == '\r';
}

/* Whether the text is a code such as 007 or -01, and not a quantity. */
INLINE bool
is_code(struct text text)
{
	if (text.len > 0 && is_one_of(text.data[0], "+-"))
		text = text_after(text, 1);
	return text.len > 1 && text.data[0] == '0' && is_digit(text.data[1]);
}

/* Compares the bytes as memcmp does, and returns -1, 0 or 1. */
int text_compare(struct text a, struct text b);

bool text_is_ascii(struct text text);
bool text_has_any(struct text text, const char *bytes);
bool text_starts(struct text text, const char *prefix);

/* Remove `prefix` or `suffix` from *text, and return true if it was there. */
bool text_take(struct text *text, const char *prefix);
bool text_take_end(struct text *text, const char *suffix);

/* Like text_take and text_is, ignoring ASCII case. `word` is lower case. */
bool text_take_word(struct text *text, const char *word);
bool text_is_word(struct text text, const char *word);

/* The Levenshtein distance between the first COMPARED_BYTES of each text. */
#define COMPARED_BYTES 64
size_t edit_distance(struct text a, struct text b);

/* Parses decimal digits. Fails on an empty text, a non-digit or overflow. */
bool text_to_size(struct text text, size_t *size);

#endif
