/* Comparing, matching and parsing texts. */

#include "lib/base/text.h"

int
text_compare(struct text a, struct text b)
{
	const int order = memcmp(a.data, b.data, MIN(a.len, b.len));

	return order != 0 ? ORDER(order, 0) : ORDER(a.len, b.len);
}

bool
text_is_ascii(struct text text)
{
	uint64_t bits = 0;
	size_t i = 0;

	for (; i + 8 <= text.len; i += 8)
		bits |= load64(text.data + i);
	for (; i < text.len; i++)
		bits |= (unsigned char)text.data[i];
	return (bits & BYTES(0x80)) == 0;
}

bool
text_has_any(struct text text, const char *bytes)
{
	for (; *bytes != '\0'; bytes++)
		if (text_has(text, *bytes))
			return true;
	return false;
}

bool
text_starts(struct text text, const char *prefix)
{
	return text_take(&text, prefix);
}

bool
text_take(struct text *text, const char *prefix)
{
	size_t i;

	for (i = 0; prefix[i] != '\0'; i++)
		if (i == text->len || text->data[i] != prefix[i])
			return false;
	*text = text_after(*text, i);
	return true;
}

bool
text_take_end(struct text *text, const char *suffix)
{
	const size_t len = strlen(suffix);

	if (len > text->len ||
	    !text_is(text_after(*text, text->len - len), suffix))
		return false;
	text->len -= len;
	return true;
}

bool
text_take_word(struct text *text, const char *word)
{
	size_t i;

	for (i = 0; word[i] != '\0'; i++) {
		if (i == text->len)
			return false;
		const char c = text->data[i];

		if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != word[i])
			return false;
	}
	*text = text_after(*text, i);
	return true;
}

bool
text_is_word(struct text text, const char *word)
{
	return text_take_word(&text, word) && text.len == 0;
}

bool
text_to_size(struct text text, size_t *size)
{
	size_t value = 0;

	for (size_t i = 0; i < text.len; i++)
		if (!is_digit(text.data[i]) ||
		    __builtin_mul_overflow(value, 10, &value) ||
		    __builtin_add_overflow(value, text.data[i] - '0', &value))
			return false;
	*size = value;
	return text.len > 0;
}

size_t
edit_distance(struct text a, struct text b)
{
	size_t costs[COMPARED_BYTES + 1];

	a.len = MIN(a.len, COMPARED_BYTES);
	b.len = MIN(b.len, COMPARED_BYTES);
	for (size_t j = 0; j <= b.len; j++)
		costs[j] = j;
	for (size_t i = 0; i < a.len; i++) {
		size_t diagonal = costs[0]++;

		for (size_t j = 1; j <= b.len; j++) {
			const size_t swap =
			    diagonal + (a.data[i] != b.data[j - 1]);

			diagonal = costs[j];
			costs[j] = MIN(swap, MIN(costs[j], costs[j - 1]) + 1);
		}
	}
	return costs[b.len];
}
