#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "value/numeral.h"
#include "value/unicode.h"

/* No two doubles' midpoint has more significant digits than this. */
#define DECIDING_DIGITS 780

#define FLOOR_DIGITS 37
#define MOST_DIGITS 1000000
#define LEAST_MAGNITUDE (-323)
#define GREATEST_MAGNITUDE 309

static const char *const currencies[] = { "$", "€", "£", "¥", "₽" };
static const char *const apostrophes[] = { "'", "’" };

struct affixes {
	bool sign, unit, bracket;
};

static bool
take_any(struct text *text, const char *const *words, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (text_take(text, words[i]))
			return true;
	return false;
}

static bool
take_unit(struct text *text, struct affixes *seen, struct numeral *numeral)
{
	if (seen->unit)
		return false;
	numeral->percent = text_take(text, "%");
	seen->unit =
	    numeral->percent || take_any(text, currencies, LENGTH(currencies));
	return seen->unit;
}

static bool
take_sign(struct text *text, struct affixes *seen, struct numeral *numeral)
{
	if (seen->sign)
		return false;
	seen->bracket = text_take(text, "(");
	numeral->negative =
	    seen->bracket || text_take(text, "-") || text_take(text, "−");
	seen->sign = numeral->negative || text_take(text, "+");
	return seen->sign;
}

static bool
take_closing(struct text *text, struct affixes *seen)
{
	if (!seen->bracket || !text_take(text, ")"))
		return false;
	seen->bracket = false;
	return true;
}

static size_t
take_digits(struct text *text)
{
	size_t count = 0;

	while (count < text->len && is_digit(text->data[count]))
		count++;
	*text = text_after(*text, count);
	return count;
}

/* Takes a group mark that a digit follows, and returns its kind, or NUL. */
static char
take_group_mark(struct text *text, char mark)
{
	struct text rest = *text;
	char kind = mark == '.' ? ',' : '.';

	if (rest.len < 2 || rest.data[0] == mark || rest.data[0] == '\t')
		return '\0';
	if (rest.data[0] == kind)
		rest = text_after(rest, 1);
	else if (take_space(&rest))
		kind = ' ';
	else if (take_any(&rest, apostrophes, LENGTH(apostrophes)))
		kind = '\'';
	else
		return '\0';
	if (rest.len == 0 || !is_digit(rest.data[0]))
		return '\0';
	*text = rest;
	return kind;
}

/* Digit groups are threes, or in India twos before a last three. */
static bool
take_whole_part(struct text *text, char mark, size_t *count, bool *marked)
{
	const bool zero_first = text_starts(*text, "0");
	const size_t first = take_digits(text);
	size_t middle = 0, last = 0;
	char kind = '\0', next;

	*count = first;
	while (first > 0 && (next = take_group_mark(text, mark)) != '\0') {
		if ((kind != '\0' && next != kind) ||
		    (middle != 0 && last != middle))
			return false;
		kind = next;
		middle = last;
		last = take_digits(text);
		*count += last;
	}
	*marked = kind == '.' || kind == ',';
	return kind == '\0' ||
	    (!zero_first && last == 3 && first <= (middle == 0 ? 3 : middle) &&
		(middle == 0 || middle == 2 || middle == 3));
}

static bool
take_exponent(struct text *text, int *scale)
{
	size_t size;

	if (!text_take_word(text, "e"))
		return true;
	const bool negative = text_take(text, "-");

	if (!negative)
		text_take(text, "+");
	const char *const start = text->data;

	if (!text_to_size((struct text){ start, take_digits(text) }, &size) ||
	    size > MOST_DIGITS)
		return false;
	*scale += negative ? (int)size : -(int)size;
	return true;
}

static bool
take_magnitude(struct text *text, char mark, struct numeral *numeral)
{
	const char *start = text->data;
	size_t whole, decimals = 0;

	if (!take_whole_part(text, mark, &whole, &numeral->marked))
		return false;
	if (text->len > 0 && text->data[0] == mark) {
		*text = text_after(*text, 1);
		decimals = take_digits(text);
		numeral->marked = true;
	}
	if (whole + decimals == 0 || whole + decimals > MOST_DIGITS)
		return false;
	numeral->count = (int)(whole + decimals);
	numeral->scale = (int)decimals;
	for (; start < text->data && (*start == '0' || *start == mark); start++)
		numeral->count -= *start == '0';
	numeral->digits = text_between(start, text->data);
	return take_exponent(text, &numeral->scale);
}

static bool
fits_a_double(const struct numeral *numeral)
{
	const int magnitude = numeral->count - numeral->scale;

	if (magnitude > LEAST_MAGNITUDE && magnitude < GREATEST_MAGNITUDE)
		return true;
	const double value = numeral_to_double(numeral);

	return isfinite(value) && value != 0;
}

bool
numeral_parse(struct text text, char mark, struct numeral *numeral)
{
	struct affixes seen = { 0 };

	*numeral = (struct numeral){ 0 };
	while (text.len > 0 && !is_digit(text.data[0]) &&
	    (take_space(&text) || take_sign(&text, &seen, numeral) ||
		take_unit(&text, &seen, numeral)))
		continue;
	if (!take_magnitude(&text, mark, numeral))
		return false;
	while (text.len > 0)
		if (!take_space(&text) && !take_closing(&text, &seen) &&
		    !take_unit(&text, &seen, numeral))
			return false;
	if (numeral->count == 0) {
		numeral->negative = false;
		numeral->scale = MAX(0, MIN(numeral->scale, -LEAST_MAGNITUDE));
	}
	return !seen.bracket && (numeral->count == 0 || fits_a_double(numeral));
}

bool
numeral_parse_plain(struct text text, struct numeral *numeral)
{
	for (size_t i = 0; i < text.len; i++)
		if (!text_has(text_of("0123456789.+-eE"), text.data[i]))
			return false;
	return numeral_parse(text, '.', numeral);
}

/* Returns the next digit, and zeros once they have run out. */
static char
next_digit(struct text *digits)
{
	while (digits->len > 0) {
		const char c = digits->data[0];

		*digits = text_after(*digits, 1);
		if (is_digit(c))
			return c;
	}
	return '0';
}

static bool
any_but_zero(struct text digits)
{
	while (digits.len > 0)
		if (next_digit(&digits) != '0')
			return true;
	return false;
}

void
numeral_add_digits(struct buffer *out, const struct numeral *numeral)
{
	struct text digits = numeral->digits;

	for (int i = 0; i < numeral->count; i++)
		buffer_add_byte(out, next_digit(&digits));
}

void
numeral_format(struct buffer *out, const struct numeral *numeral, char mark)
{
	const int magnitude = numeral->count - numeral->scale;
	struct text digits = numeral->digits;

	if (numeral->negative)
		buffer_add_byte(out, '-');
	for (int place = MAX(magnitude, 1); place > MIN(-numeral->scale, 0);
	     place--) {
		if (place == 0)
			buffer_add_byte(out, mark);
		if (place > magnitude)
			buffer_add_byte(out, '0');
		else
			buffer_add_byte(out, next_digit(&digits));
	}
	if (numeral->percent)
		buffer_add_byte(out, '%');
}

bool
numeral_floor(const struct numeral *numeral, int scale, int128 *floor)
{
	const int places =
	    numeral->count == 0 ? 0 : numeral->count - numeral->scale + scale;
	struct text digits = numeral->digits;
	int128 size = 0;

	for (int i = 0; i < MIN(places, FLOOR_DIGITS); i++)
		size = size * 10 +
		    (places > FLOOR_DIGITS ? 9 : next_digit(&digits) - '0');
	const bool exact = !any_but_zero(digits);

	*floor = numeral->negative ? -size - !exact : size;
	return exact;
}

static int
sign_of(const struct numeral *numeral)
{
	return numeral->negative ? -1 : numeral->count > 0;
}

int
numeral_compare(const struct numeral *a, const struct numeral *b)
{
	struct text left = a->digits, right = b->digits;

	if (sign_of(a) != sign_of(b))
		return ORDER(sign_of(a), sign_of(b));
	int order = ORDER(a->count - a->scale, b->count - b->scale);

	while (order == 0 && left.len + right.len > 0) {
		const char x = next_digit(&left), y = next_digit(&right);

		order = ORDER(x, y);
	}
	return order * sign_of(a);
}

/* strtod is given no decimal mark, so the locale has no say. */
double
numeral_to_double(const struct numeral *numeral)
{
	char spelled[DECIDING_DIGITS + 32] = "0";
	struct text digits = numeral->digits;
	const int kept = MIN(numeral->count, DECIDING_DIGITS);

	for (int i = 0; i < kept; i++)
		spelled[i] = next_digit(&digits);
	snprintf(spelled + kept, 32, "%de%d", any_but_zero(digits),
	    numeral->count - kept - numeral->scale - 1);
	const double value = strtod(spelled, NULL);

	return numeral->negative ? -value : value;
}
