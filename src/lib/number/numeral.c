/* Prints, compares and converts numerals, one digit at a time. */

#include <stdio.h>
#include <stdlib.h>

#include "lib/number/numeral.h"

/* No midpoint of two doubles has more significant digits than this. */
#define DECIDING_DIGITS 780

#define FLOOR_DIGITS 37

/* Removes and returns the next digit, skipping marks, or '0' at the end. */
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
has_nonzero_digit(struct text digits)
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
	const bool exact = !has_nonzero_digit(digits);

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

/*
 * The text for strtod has no decimal mark, so the locale cannot matter. One
 * extra digit records whether any dropped digit was non-zero, to break ties.
 */
double
numeral_to_double(const struct numeral *numeral)
{
	char spelled[DECIDING_DIGITS + 32] = "0";
	struct text digits = numeral->digits;
	const int kept = MIN(numeral->count, DECIDING_DIGITS);

	for (int i = 0; i < kept; i++)
		spelled[i] = next_digit(&digits);
	snprintf(spelled + kept, 32, "%de%d", has_nonzero_digit(digits),
	    numeral->count - kept - numeral->scale - 1);
	const double value = strtod(spelled, NULL);

	return numeral->negative ? -value : value;
}
