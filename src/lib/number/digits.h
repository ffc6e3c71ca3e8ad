/* Powers of ten, and decimal digits eight at a time, as the bytes of a word. */
#ifndef WEIR_NUMBER_DIGITS_H
#define WEIR_NUMBER_DIGITS_H

#include "lib/base/text.h"

/* What 64 and 128 bits always hold, with a sign. */
#define EXACT_DIGITS 18
#define EXACT_LIMIT INT64_C(1000000000000000000)
#define WIDE_DIGITS 38

#define EIGHT_DIGITS UINT64_C(100000000)
#define SIXTEEN_DIGITS (EIGHT_DIGITS * EIGHT_DIGITS)

#define MAX_FIVES 27 /* the greatest power of five in a word */

extern const int64_t powers_of_ten[EXACT_DIGITS + 1];
extern const uint64_t powers_of_five[MAX_FIVES + 1];
extern const int128 powers_of_ten_128[WIDE_DIGITS + 1];

INLINE int128
ten_to(int exponent)
{
	return powers_of_ten_128[exponent];
}

INLINE uint64_t
five_to(int exponent)
{
	return powers_of_five[exponent];
}

INLINE uint128
magnitude(int128 value)
{
	return (uint128)(value < 0 ? -value : value);
}

INLINE uint64_t
word_magnitude(int64_t value)
{
	const uint64_t sign = -(uint64_t)(value < 0);

	return ((uint64_t)value ^ sign) - sign;
}

/* Zero has one. 1233/4096 is the logarithm of two. */
INLINE int
decimal_length(uint64_t value)
{
	const int min = (64 - __builtin_clzll(value | 1)) * 1233 >> 12;

	return min + ((value | 1) >= (uint64_t)ten_to(min));
}

/* The high bit of each byte that is no digit, once '0' has been XORed away. */
INLINE uint64_t
non_digits(uint64_t word)
{
	return (((word & BYTES(0x7f)) + BYTES(0x76)) | word) & BYTES(0x80);
}

/* A padded text of up to 8 bytes, as digit values with zeros before them. */
INLINE uint64_t
digit_word(struct text text)
{
	const size_t half_shift = 32 - 4 * text.len;

	return (load64(text.data) ^ BYTES('0')) << half_shift << half_shift;
}

INLINE uint64_t
digit_word_value(uint64_t word)
{
	word = (word * (1 + (10 << 8)) >> 8) & UINT64_C(0x00ff00ff00ff00ff);
	word = (word * (1 + (100 << 16)) >> 16) & UINT64_C(0x0000ffff0000ffff);
	return word * (1 + (UINT64_C(10000) << 32)) >> 32;
}

/* A value under 10^8 in base 100: 16 bits to a digit, the first lowest. */
INLINE uint64_t
digit_pairs_of(uint32_t value)
{
	const uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
	const uint64_t hundreds =
	    (fours * 10486 >> 20) & UINT64_C(0x0000007f0000007f);

	return hundreds | (fours - 100 * hundreds) << 16;
}

/* The inverse of digit_word_value. */
INLINE uint64_t
digit_word_of(uint32_t value)
{
	const uint64_t pairs = digit_pairs_of(value);
	const uint64_t tens =
	    (pairs * 103 >> 10) & UINT64_C(0x000f000f000f000f);

	return tens | (pairs - 10 * tens) << 8;
}

INLINE char *
put_digit_word(char *to, uint64_t word)
{
	word |= BYTES('0');
	memcpy(to, &word, sizeof(word));
	return to + sizeof(word);
}

/* How many zero bytes a word ends in, as it lies in memory. */
INLINE size_t
last_zero_bytes(uint64_t word)
{
	return (size_t)__builtin_clzll(word | 1) / 8 + (word == 0);
}

#endif
