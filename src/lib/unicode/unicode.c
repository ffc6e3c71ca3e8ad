/* Normalization, case mapping and width, by binary search of the tables. */

#include <stdlib.h>

#include "lib/base/byte_vector.h"
#include "lib/base/utf8.h"
#include "lib/unicode/unicode.h"
#include "lib/unicode/unicode_data.h"

#define CAPITAL_SIGMA 0x3a3
#define FINAL_SIGMA 0x3c2

/* Space, tab, and the no-break, narrow, figure and thin spaces. */
static const char *const spaces[] = { " ", "\t", "\xc2\xa0", "\xe2\x80\xaf",
	"\xe2\x80\x87", "\xe2\x80\x89" };

bool
take_space(struct text *text)
{
	if (text->len == 0 || !may_start_space(text->data[0]))
		return false;
	for (size_t i = 0; i < LENGTH(spaces); i++)
		if (text_take(text, spaces[i]))
			return true;
	return false;
}

static bool
take_last_space(struct text *text)
{
	for (size_t len = 1; len <= 3 && len <= text->len; len++) {
		struct text last = text_after(*text, text->len - len);

		if (may_start_space(last.data[0]) && take_space(&last) &&
		    last.len == 0) {
			text->len -= len;
			return true;
		}
	}
	return false;
}

struct text
trim_spaces(struct text text)
{
	/* Most texts start and end in printable ASCII. */
	if (text.len > 0 && (signed char)text.data[0] > ' ' &&
	    (signed char)text.data[text.len - 1] > ' ')
		return text;
	while (take_space(&text) || take_last_space(&text))
		continue;
	return text;
}

static int
compare_pairs(const void *left, const void *right)
{
	const struct unicode_pair *const a = left, *const b = right;

	return a->letter != b->letter ? ORDER(a->letter, b->letter) :
					ORDER(a->mark, b->mark);
}

/* Returns the letter unchanged if the table does not have the pair. */
static uint32_t
look_up(const struct unicode_pair *table, size_t count, uint32_t letter,
    uint32_t mark)
{
	const struct unicode_pair key = { (uint16_t)letter, (uint16_t)mark, 0 };
	const struct unicode_pair *const found = letter > UINT16_MAX ?
	    NULL :
	    bsearch(&key, table, count, sizeof(key), compare_pairs);

	return found != NULL ? found->result : letter;
}

static uint32_t
compose(uint32_t letter, uint32_t mark)
{
	return look_up(
	    unicode_compositions, unicode_compositions_count, letter, mark);
}

/*
 * Removes a character and the combining marks that compose with it, and returns
 * the composed code point. The non-ASCII `spaces` become a plain space.
 */
static uint32_t
take_composed(struct text *text)
{
	if ((signed char)text->data[0] < 0 && may_start_space(text->data[0]) &&
	    take_space(text))
		return ' ';
	uint32_t letter = utf8_take(text);

	/* Only these ranges hold letters with a canonical equivalent. */
	if ((letter >= 0x370 && letter < 0x390) || letter >= 0x1f00)
		letter = compose(letter, 0);
	while (text->len > 0 &&
	    (text->data[0] == '\xcc' || text->data[0] == '\xcd')) {
		struct text rest = *text;
		const uint32_t mark = utf8_take(&rest);

		if (mark >= RAW_BYTE || compose(letter, mark) == letter)
			break;
		letter = compose(letter, mark);
		*text = rest;
	}
	return letter;
}

/* A text uses few distinct letters, so each thread caches its lookups. */
static uint32_t
fold_case(uint32_t point)
{
	static _Thread_local struct folding {
		uint32_t point, folded;
	} cache[256];
	struct folding *const entry = &cache[point % LENGTH(cache)];

	if (point < 0x80)
		return point >= 'A' && point <= 'Z' ? point - 'A' + 'a' : point;
	if (entry->point != point)
		*entry = (struct folding){ point,
			look_up(unicode_folds, unicode_folds_count, point, 0) };
	return entry->folded;
}

/* Finds the lead bytes of all the characters that take_composed can change. */
INLINE byte_vector
find_composable(const char *from)
{
	const byte_vector bytes = load_bytes(from);

	return (bytes == (signed char)0xc2) | bytes_between(bytes, 0xcc, 0xce) |
	    bytes_between(bytes, 0xe1, 0xe2);
}

static bool
is_composed(struct text text)
{
	char spare[BYTE_VECTOR_SIZE] = { 0 };

	if (text.len < BYTE_VECTOR_SIZE)
		return text_is_ascii(text) ||
		    any_bits(find_composable(
			memcpy(spare, text.data, text.len))) == 0;
	byte_vector found =
	    find_composable(text.data + text.len - BYTE_VECTOR_SIZE);

	for (size_t at = 0; at + BYTE_VECTOR_SIZE < text.len;
	     at += BYTE_VECTOR_SIZE)
		found |= find_composable(text.data + at);
	return any_bits(found) == 0;
}

struct text
add_normal(struct buffer *out, struct text text, enum normal_form form)
{
	const size_t start = out->len;

	text = trim_spaces(text);
	if (form == SAME_TEXT && is_composed(text)) {
		buffer_add(out, text);
		return buffer_since(out, start);
	}
	while (text.len > 0) {
		uint32_t point = take_composed(&text);

		if (form != SAME_TEXT)
			point = fold_case(point);
		if (form == SAME_NAME && (point == '_' || point == '-'))
			point = ' ';
		out->len += utf8_put(buffer_room(out, UTF8_MAX), point);
	}
	return buffer_since(out, start);
}

static uint32_t
upper(uint32_t point)
{
	if (point < 0x80)
		return point >= 'a' && point <= 'z' ? point - 'a' + 'A' : point;
	return look_up(unicode_uppers, unicode_uppers_count, point, 0);
}

void
add_upper(struct buffer *out, struct text text)
{
	while (text.len > 0)
		out->len += utf8_put(
		    buffer_room(out, UTF8_MAX), upper(utf8_take(&text)));
}

static bool
is_cased(uint32_t point)
{
	return upper(point) != point || fold_case(point) != point;
}

/*
 * Case folding is not quite lowering: it changes some small letters too, and
 * does not give a word's last sigma its final form.
 */
void
add_lower(struct buffer *out, struct text text)
{
	for (uint32_t before = 0; text.len > 0;) {
		const uint32_t point = utf8_take(&text);
		uint32_t small =
		    upper(point) == point ? fold_case(point) : point;
		struct text rest = text;

		if (point == CAPITAL_SIGMA && is_cased(before) &&
		    (rest.len == 0 || !is_cased(utf8_take(&rest))))
			small = FINAL_SIGMA;
		out->len += utf8_put(buffer_room(out, UTF8_MAX), small);
		before = point;
	}
}

static int
compare_range(const void *key, const void *item)
{
	const uint32_t *const point = key;
	const struct unicode_range *const range = item;

	return (*point > range->last) - (*point < range->first);
}

size_t
point_width(uint32_t point)
{
	if (point < 0x300)
		return 1;
	if (bsearch(&point, unicode_zero_width, unicode_zero_width_count,
		sizeof(*unicode_zero_width), compare_range) != NULL)
		return 0;
	return bsearch(&point, unicode_wide, unicode_wide_count,
		   sizeof(*unicode_wide), compare_range) != NULL ?
	    2 :
	    1;
}

size_t
text_width(struct text text)
{
	size_t width = 0;

	while (text.len > 0)
		width += point_width(utf8_take(&text));
	return width;
}
