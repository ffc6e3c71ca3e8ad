/*
 * A number as it is spelled, of any length: with signs, a currency, digit
 * groups and an exponent. A numeral points into the text that was parsed, and
 * is valid for as long as that text is. The text need not be padded.
 */
#ifndef WEIR_NUMBER_NUMERAL_H
#define WEIR_NUMBER_NUMERAL_H

#include "lib/base/buffer.h"

/* The value is `digits`, read as an integer, divided by 10^scale. */
struct numeral {
	struct text digits;   /* no leading zeros; marks may lie between them */
	struct text currency; /* its code, or else its sign; may be empty */
	int count;            /* of digits, so 0 if the value is zero */
	int scale;
	bool negative, percent;
	bool marked; /* has a point or comma, so the convention matters */
};

/*
 * Parses the usual spellings, such as -1,234.5, (7), $5, 5% and 1e6. Use this
 * function to tell numbers from text. `mark` is '.' or ',', and the other of
 * the two may separate digit groups. Returns false if `text` is not a number.
 */
bool numeral_parse(struct text text, char mark, struct numeral *numeral);

/* Also parses rare spellings (9 kr, 7.00-), where a number is required. */
bool numeral_parse_any(struct text text, char mark, struct numeral *numeral);

/* Test whether numeral_parse, or numeral_parse_any, accepts either mark. */
bool is_usual_numeral(struct text text);
bool is_any_numeral(struct text text);

/* Parses an argument: only a sign, digits, a point and an exponent. */
bool numeral_parse_plain(struct text text, struct numeral *numeral);

/* Appends the digits, without sign, marks or leading zeros. */
void numeral_add_digits(struct buffer *out, const struct numeral *numeral);

/* Appends the value without groups or exponent, keeping decimals and '%'. */
void numeral_format(
    struct buffer *out, const struct numeral *numeral, char mark);

/*
 * Sets *floor to floor(value * 10^scale), clamped to within 10^37 of zero.
 * Returns true if no non-zero digit was dropped.
 */
bool numeral_floor(const struct numeral *numeral, int scale, int128 *floor);

/* Whether it is a whole number with more digits than a struct number holds. */
INLINE bool
is_long_integer(const struct numeral *numeral)
{
	return numeral->scale == 0 && numeral->count > 19;
}

int numeral_compare(const struct numeral *a, const struct numeral *b);
double numeral_to_double(const struct numeral *numeral);

#endif
