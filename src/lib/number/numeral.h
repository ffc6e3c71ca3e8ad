/* A number as it is spelled, of any length: signs, marks, groups, exponent. */
#ifndef WEIR_NUMBER_NUMERAL_H
#define WEIR_NUMBER_NUMERAL_H

#include "lib/base/buffer.h"

/* The value is the digits, read as a whole number, over 10^scale. */
struct numeral {
	struct text digits; /* no leading zeros; marks may lie between them */
	int count, scale;
	bool negative, percent;
	bool marked; /* it has a point or a comma, so the convention matters */
};

/*
 * The usual spellings, which tell a number from text. `mark` is the decimal
 * mark; the other of point and comma may group.
 */
bool numeral_parse(struct text, char mark, struct numeral *);

/* Where a number is called for: the rare spellings too, as 9 kr and 7.00-. */
bool numeral_parse_any(struct text, char mark, struct numeral *);

/* Whether the first or the second of those reads it, with either mark. */
bool is_usual_numeral(struct text);
bool is_any_numeral(struct text);

/* An argument's number: a sign, digits, a point and an exponent, no more. */
bool numeral_parse_plain(struct text, struct numeral *);

/* Appends the digits alone. */
void numeral_add_digits(struct buffer *, const struct numeral *);

/* Appends the plain spelling, with its decimals and percent sign. */
void numeral_format(struct buffer *, const struct numeral *, char mark);

/*
 * The greatest whole number not above the value times 10^scale, held within
 * 10^37 of zero. Returns whether it is equal.
 */
bool numeral_floor(const struct numeral *, int scale, int128 *);

int numeral_compare(const struct numeral *, const struct numeral *);
double numeral_to_double(const struct numeral *);

#endif
