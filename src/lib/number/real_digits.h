/*
 * Doubles to text in two steps. Finding the digits is a long chain, but for a
 * whole vector the chains overlap, since no row waits for another's length.
 */
#ifndef WEIR_NUMBER_REAL_DIGITS_H
#define WEIR_NUMBER_REAL_DIGITS_H

#include "lib/number/number.h"

#define SIGNIFICANT 15
#define REAL_ROOM 40

struct real_digits {
	uint64_t high, low; /* digit words */
	int16_t whole;  /* digits before the mark, or less the zeros after */
	uint16_t count; /* up to the last that is not zero */
	bool negative;
};

/* The count is 0 for anything but a double from 1e-4 to 1e14 in size. */
void find_real_digits(
    const struct number *restrict, size_t count, struct real_digits *restrict);

/* Needs REAL_ROOM, and returns the end. */
INLINE char *
put_real(char *to, const struct real_digits *digits, char mark)
{
	const struct real_digits d = *digits;

	*to = '-';
	to += d.negative;
	if (d.whole <= 0) {
		put_digit_word(to, 0);
		to[1] = mark;
		to += 2 - d.whole;
		put_digit_word(put_digit_word(to, d.high), d.low);
		return to + d.count;
	}
	const uint128 decimals = ((uint128)d.low << 64 | d.high) >> 8 * d.whole;

	put_digit_word(put_digit_word(to, d.high), d.low);
	to[d.whole] = mark;
	put_digit_word(put_digit_word(to + d.whole + 1, (uint64_t)decimals),
	    (uint64_t)(decimals >> 64));
	return to + (d.count > d.whole ? d.count + 1 : d.whole);
}

#endif
