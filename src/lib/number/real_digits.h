/*
 * Prints doubles as %.15g does, in two steps. Finding the digits is a long
 * chain of dependent instructions. When that step is done for a whole vector
 * first, the chains overlap, because no row waits for the previous row's
 * length.
 */
#ifndef WEIR_NUMBER_REAL_DIGITS_H
#define WEIR_NUMBER_REAL_DIGITS_H

#include "lib/number/number.h"

#define SIGNIFICANT 15 /* digits printed for a double */
#define REAL_ROOM 40

struct real_digits {
	uint64_t high, low; /* the first and second digit words */
	int16_t whole;      /* digits before the mark; -2 for 0.001 */
	uint16_t count;     /* of digits, without trailing zeros */
	bool negative;
};

/*
 * Fills digits[i] for each numbers[i] that is a double with an absolute value
 * from 1e-4 to below 1e14. For other numbers, sets digits[i].count to 0.
 */
void find_real_digits(const struct number *restrict numbers, size_t count,
    struct real_digits *restrict digits);

/* Writes at `to`, which needs REAL_ROOM bytes, and returns the text's end. */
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
