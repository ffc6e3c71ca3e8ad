/* Decoding, encoding and validating UTF-8. */

#include <stdio.h>

#include "lib/base/byte_vector.h"
#include "lib/base/utf8.h"

uint32_t
utf8_take_any(struct text *text)
{
	static const uint32_t min[] = { 0, 0, 0x80, 0x800, 0x10000 };
	const unsigned char lead = (unsigned char)text->data[0];
	const size_t len = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
	uint32_t point = lead & (0x7fU >> len);
	size_t i = 1;

	if (lead >= 0xc2 && lead <= 0xf4 && len <= text->len)
		for (; i < len && (text->data[i] & 0xc0) == 0x80; i++)
			point = point << 6 | (text->data[i] & 0x3f);
	if (i < len || point < min[len] || point >= RAW_BYTE ||
	    (point >= 0xd800 && point <= 0xdfff)) {
		*text = text_after(*text, 1);
		return lead < 0x80 ? lead : RAW_BYTE + lead;
	}
	*text = text_after(*text, len);
	return point;
}

size_t
utf8_put(char *to, uint32_t point)
{
	if (point < 0x80 || point >= RAW_BYTE) {
		*to = (char)(point & 0xff);
		return 1;
	}
	const size_t len = point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;

	for (size_t i = len - 1; i > 0; i--, point >>= 6)
		to[i] = (char)(0x80 | (point & 0x3f));
	to[0] = (char)((0xf00U >> len & 0xff) | point);
	return len;
}

/*
 * Marks those of the 16 bytes at `from` that need the slow check: a missing or
 * unexpected continuation byte, an invalid lead byte, a lead byte that
 * restricts the next byte (0xe0 and 0xed), and the lead of a 4-byte character.
 * Also reads the two bytes before `from`.
 */
INLINE byte_vector
find_unusual(const char *from)
{
	const byte_vector bytes = load_bytes(from);
	const byte_vector expected =
	    bytes_between(load_bytes(from - 1), 0xc0, 0xff) |
	    bytes_between(load_bytes(from - 2), 0xe0, 0xff);

	return (expected ^ bytes_between(bytes, 0x80, 0xbf)) |
	    bytes_between(bytes, 0xc0, 0xc1) | (bytes == (signed char)0xe0) |
	    (bytes == (signed char)0xed) | bytes_between(bytes, 0xf0, 0xff);
}

/* A fast test that accepts most valid texts, and no invalid text. */
static bool
is_plainly_valid(struct text text)
{
	char head[2 + BYTE_VECTOR_SIZE] = { 0 };

	if (text.len < sizeof(head))
		return text_is_ascii(text);
	const unsigned char last = (unsigned char)text.data[text.len - 1];
	const unsigned char before = (unsigned char)text.data[text.len - 2];

	memcpy(head + 2, text.data, BYTE_VECTOR_SIZE);
	byte_vector unusual = find_unusual(head + 2) |
	    find_unusual(text.data + text.len - BYTE_VECTOR_SIZE);

	for (size_t at = BYTE_VECTOR_SIZE; at + BYTE_VECTOR_SIZE < text.len;
	     at += BYTE_VECTOR_SIZE)
		unusual |= find_unusual(text.data + at);
	return any_bits(unusual) == 0 && last < 0xc0 && before < 0xe0;
}

bool
utf8_is_valid(struct text text)
{
	if (is_plainly_valid(text))
		return true;
	while (text.len > 0)
		if (utf8_take(&text) >= RAW_BYTE)
			return false;
	return true;
}

bool
is_control(uint32_t point)
{
	return point < 0x20 || (point >= 0x7f && point <= 0x9f) ||
	    (point >= 0x2028 && point <= 0x202e) ||
	    (point >= 0x2066 && point <= 0x2069);
}

size_t
utf8_take_visible(struct text *text, char *to)
{
	const uint32_t point = utf8_take(text);
	int len;

	if (point < RAW_BYTE && !is_control(point))
		return utf8_put(to, point);
	if (point == '\n')
		len = snprintf(to, UTF8_VISIBLE_MAX, "\\n");
	else if (point == '\r')
		len = snprintf(to, UTF8_VISIBLE_MAX, "\\r");
	else if (point == '\t')
		len = snprintf(to, UTF8_VISIBLE_MAX, "\\t");
	else if (point < 0x80 || point >= RAW_BYTE)
		len = snprintf(to, UTF8_VISIBLE_MAX, "\\x%02x", point & 0xff);
	else
		len = snprintf(to, UTF8_VISIBLE_MAX, "\\u%04x", point & 0xffff);
	return (size_t)len;
}

size_t
utf8_count_letters(struct text text)
{
	size_t letters = 0;

	while (text.len > 0) {
		const uint32_t point = utf8_take(&text);

		letters += point >= 0x80 || (point | 0x20) - 'a' < 26;
	}
	return letters;
}
