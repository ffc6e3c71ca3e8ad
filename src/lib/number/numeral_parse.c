/*
 * The grammar of numerals. Each take_ function consumes one part from the start
 * of *text. A sign or a unit (a currency or '%') may appear only once.
 */

#include <math.h>

#include "lib/number/currency.h"
#include "lib/number/numeral.h"
#include "lib/unicode/unicode.h"

#define MAX_DIGITS 1000000
/* The limits of a double, as counts of digits before the decimal mark. */
#define MIN_MAGNITUDE (-323)
#define MAX_MAGNITUDE 309

static const char *const apostrophes[] = { "'", "’" };
static const char *const minuses[] = { "-", "−" };

/* Exports wrap numbers in these to stop spreadsheets from altering them. */
static const struct {
	const char *before, *after;
} guards[] = { { "=\"", "\"" }, { "'", "" } };

/* The affixes that have been seen so far. */
struct affixes {
	bool rare; /* accept the rare spellings too */
	bool sign, unit, code;
	bool bracket; /* a '(' has yet to be closed */
};

static bool
take_any(struct text *text, const char *const *words, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (text_take(text, words[i]))
			return true;
	return false;
}

/* A currency's code may come beside its sign, as in $5 USD. */
static bool
take_unit(struct text *text, struct affixes *seen, struct numeral *numeral)
{
	const char *const start = text->data;

	if (seen->rare && !seen->code && !numeral->percent &&
	    take_currency_code(text)) {
		numeral->currency = text_between(start, text->data);
		seen->code = true;
		return true;
	}
	if (seen->unit)
		return false;
	numeral->percent = !seen->code && text_take(text, "%");
	seen->unit = numeral->percent ||
	    (seen->rare ? take_currency(text) : take_usual_currency(text));
	if (!numeral->percent && !seen->code)
		numeral->currency = text_between(start, text->data);
	return seen->unit;
}

static bool
take_sign(struct text *text, struct affixes *seen, struct numeral *numeral)
{
	if (seen->sign)
		return false;
	seen->bracket = text_take(text, "(");
	numeral->negative =
	    seen->bracket || take_any(text, minuses, LENGTH(minuses));
	seen->sign = numeral->negative || text_take(text, "+");
	return seen->sign;
}

static bool
take_trailing_minus(
    struct text *text, struct affixes *seen, struct numeral *numeral)
{
	if (!seen->rare || seen->sign ||
	    !take_any(text, minuses, LENGTH(minuses)))
		return false;
	seen->sign = numeral->negative = true;
	return true;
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

/* Takes a group mark if a digit follows. Returns '.', ',', ' ', '\'' or NUL. */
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

/*
 * Takes the integer part, and returns false if it is badly grouped. Groups have
 * three digits (1,234,567), or in India two before a last three (12,34,567).
 */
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

/* Applies an exponent, if any, to *scale. Fails only if it is too large. */
static bool
take_exponent(struct text *text, int *scale)
{
	struct text rest = *text;
	size_t size;

	if (!text_take_word(&rest, "e"))
		return true;
	const bool negative = text_take(&rest, "-");

	if (!negative)
		text_take(&rest, "+");
	const char *const start = rest.data;

	/* An E without digits may start a currency, as in 5EUR. */
	if (take_digits(&rest) == 0)
		return true;
	if (!text_to_size(text_between(start, rest.data), &size) ||
	    size > MAX_DIGITS)
		return false;
	*text = rest;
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
	bool may_be_fraction = numeral->marked && whole <= 6;

	if (text->len > 0 && text->data[0] == mark) {
		may_be_fraction = false;
		*text = text_after(*text, 1);
		decimals = take_digits(text);
		numeral->marked = true;
	}
	if (whole + decimals == 0 || whole + decimals > MAX_DIGITS)
		return false;
	numeral->count = (int)(whole + decimals);
	numeral->scale = (int)decimals;
	for (; start < text->data && (*start == '0' || *start == mark); start++)
		numeral->count -= *start == '0';
	numeral->digits = text_between(start, text->data);
	const size_t rest = text->len;

	/*
	 * Nobody groups thousands before an exponent. The comma in 1,234E+03
	 * must be a decimal mark, so refuse to read it as a group mark.
	 */
	return take_exponent(text, &numeral->scale) &&
	    !(may_be_fraction && text->len < rest);
}

static bool
fits_a_double(const struct numeral *numeral)
{
	const int magnitude = numeral->count - numeral->scale;

	if (magnitude > MIN_MAGNITUDE && magnitude < MAX_MAGNITUDE)
		return true;
	const double value = numeral_to_double(numeral);

	return isfinite(value) && value != 0;
}

static bool
parse(struct text text, char mark, bool rare, struct numeral *numeral)
{
	struct affixes seen = { .rare = rare };

	*numeral = (struct numeral){ 0 };
	while (text.len > 0 && !is_digit(text.data[0]) &&
	    (take_space(&text) || take_sign(&text, &seen, numeral) ||
		take_unit(&text, &seen, numeral)))
		continue;
	if (!take_magnitude(&text, mark, numeral))
		return false;
	/* The dash in "100,-" means no cents, and is not a minus sign. */
	seen.sign |= text.data[-1] == mark;
	while (text.len > 0)
		if (!take_space(&text) && !take_closing(&text, &seen) &&
		    !take_unit(&text, &seen, numeral) &&
		    !take_trailing_minus(&text, &seen, numeral))
			return false;
	if (numeral->count == 0) {
		numeral->negative = false;
		numeral->scale = MAX(0, MIN(numeral->scale, -MIN_MAGNITUDE));
	}
	return !seen.bracket && (numeral->count == 0 || fits_a_double(numeral));
}

bool
numeral_parse(struct text text, char mark, struct numeral *numeral)
{
	return parse(text, mark, false, numeral);
}

static struct text
unguarded(struct text text)
{
	for (size_t i = 0; i < LENGTH(guards); i++) {
		struct text inside = text;

		if (text_take(&inside, guards[i].before) &&
		    text_take_end(&inside, guards[i].after))
			return inside;
	}
	return text;
}

bool
numeral_parse_any(struct text text, char mark, struct numeral *numeral)
{
	return parse(unguarded(text), mark, true, numeral);
}

bool
is_usual_numeral(struct text text)
{
	struct numeral numeral;

	return numeral_parse(text, '.', &numeral) ||
	    numeral_parse(text, ',', &numeral);
}

bool
is_any_numeral(struct text text)
{
	struct numeral numeral;

	return numeral_parse_any(text, '.', &numeral) ||
	    numeral_parse_any(text, ',', &numeral);
}

bool
numeral_parse_plain(struct text text, struct numeral *numeral)
{
	for (size_t i = 0; i < text.len; i++)
		if (!text_has(text_of("0123456789.+-eE"), text.data[i]))
			return false;
	return numeral_parse(text, '.', numeral);
}
