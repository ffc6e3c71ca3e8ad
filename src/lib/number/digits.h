/*
 * Powers of ten, and conversion of eight decimal digits at a time. A "digit
 * word" is a uint64_t whose bytes are digit values (0 to 9) in reading order:
 * in memory, the digit word of 1234 is { 0, 0, 0, 0, 1, 2, 3, 4 }.
 */
#ifndef WEIR_NUMBER_DIGITS_H
#define WEIR_NUMBER_DIGITS_H

#include "lib/base/text.h"

/* The number of digits that always fit in an int64_t and in an int128. */
#define EXACT_DIGITS 18
#define EXACT_LIMIT INT64_C(1000000000000000000)
#define WIDE_DIGITS 38

#define EIGHT_DIGITS UINT64_C(100000000)
#define SIXTEEN_DIGITS (EIGHT_DIGITS * EIGHT_DIGITS)

#define MAX_FIVES 27 /* 5^27 is the largest power of five in 64 bits */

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

/* Tests whether digits * 10^gap fits 18 digits. `gap` must not be negative. */
INLINE bool
fits_scaled(int64_t digits, int gap)
{
	return gap <= EXACT_DIGITS &&
	    (digits < 0 ? -digits : digits) < powers_of_ten[EXACT_DIGITS - gap];
}

/* Counts the digits of `value`; zero has one. 1233/4096 is about log10(2). */
INLINE int
decimal_length(uint64_t value)
{
	const int min = (64 - __builtin_clzll(value | 1)) * 1233 >> 12;

	return min + ((value | 1) >= (uint64_t)ten_to(min));
}

/* Returns the high bit of each byte above 9. XOR text with '0' first. */
INLINE uint64_t
non_digits(uint64_t word)
{
	return (((word & BYTES(0x7f)) + BYTES(0x76)) | word) & BYTES(0x80);
}

/* Loads a padded text of up to 8 bytes as a digit word. */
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

/* Splits a value below 10^8 into four 16-bit base-100 digits, in order. */
INLINE uint64_t
digit_pairs_of(uint32_t value)
{
	const uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
	const uint64_t hundreds =
	    (fours * 10486 >> 20) & UINT64_C(0x0000007f0000007f);

	return hundreds | (fours - 100 * hundreds) << 16;
}

/* Returns the digit word of a value below 10^8. */
INLINE uint64_t
digit_word_of(uint32_t value)
{
	const uint64_t pairs = digit_pairs_of(value);
	const uint64_t tens =
	    (pairs * 103 >> 10) & UINT64_C(0x000f000f000f000f);

	return tens | (pairs - 10 * tens) << 8;
}

/* Writes a digit word as 8 characters, and returns their end. */
INLINE char *
put_digit_word(char *to, uint64_t word)
{
	word |= BYTES('0');
	memcpy(to, &word, sizeof(word));
	return to + sizeof(word);
}

/* Counts the zero bytes at the end of `word`, in memory order. */
INLINE size_t
last_zero_bytes(uint64_t word)
{
	return (size_t)__builtin_clzll(word | 1) / 8 + (word == 0);
}

#endif
