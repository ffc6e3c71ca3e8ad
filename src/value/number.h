/* A cell's value as a number: an exact decimal if 18 digits hold it. */
#ifndef WEIR_VALUE_NUMBER_H
#define WEIR_VALUE_NUMBER_H

#include "value/numeral.h"

#define EXACT_DIGITS 18
#define EXACT_LIMIT INT64_C(1000000000000000000)

enum number_kind {
	NUMBER_MISSING,
	NUMBER_EXACT,
	NUMBER_REAL,
	NUMBER_REFUSED /* by a fast reader; never seen beyond its caller */
};

struct number {
	union {
		int64_t digits; /* exact: the value times 10^scale */
		double real;
	};
	int32_t scale;
	uint16_t kind;
	uint16_t percent;
};

extern const int64_t powers_of_ten[EXACT_DIGITS + 1];

struct number number_from_numeral(const struct numeral *);
double number_to_double(struct number);
int number_compare_unlike(struct number, struct number);

INLINE struct number
number_whole(int64_t value)
{
	return (struct number){ .digits = value, .kind = NUMBER_EXACT };
}

INLINE int
number_sign(struct number number)
{
	return unlikely(number.kind == NUMBER_REAL) ? ORDER(number.real, 0) :
						      ORDER(number.digits, 0);
}

INLINE size_t
count_missing(const struct number *numbers, size_t count)
{
	size_t missing = 0;

	for (size_t i = 0; i < count; i++)
		missing += numbers[i].kind == NUMBER_MISSING;
	return missing;
}

/*
 * Writes two exact numbers at their common scale, if both still have at most
 * 18 digits there. This is the usual case, and the fast one.
 */
INLINE bool
number_align(struct number a, struct number b, int64_t *x, int64_t *y)
{
	if (unlikely((a.kind & b.kind) != NUMBER_EXACT))
		return false;
	const int scale = MAX(a.scale, b.scale);
	const int up_a = scale - a.scale, up_b = scale - b.scale;

	if (unlikely(up_a + up_b > EXACT_DIGITS) ||
	    __builtin_mul_overflow(a.digits, powers_of_ten[up_a], x) ||
	    __builtin_mul_overflow(b.digits, powers_of_ten[up_b], y))
		return false;
	return MAX(*x, *y) < EXACT_LIMIT && MIN(*x, *y) > -EXACT_LIMIT;
}

/* Neither may be missing. Where one is real, they compare as doubles. */
INLINE int
number_compare(struct number a, struct number b)
{
	if (likely(a.scale == b.scale && (a.kind & b.kind) == NUMBER_EXACT))
		return ORDER(a.digits, b.digits);
	return number_compare_unlike(a, b);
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

/*
 * Reads an empty cell, or one of the form [-]digits[mark digits] that has at
 * most 8 bytes after its sign, without a branch that depends on its digits.
 * A NUL mark allows whole numbers only. The cell must be padded.
 */
INLINE bool
number_parse_short(struct text cell, char mark, struct number *number)
{
	const bool negative = cell.data[0] == '-' && cell.len > 0;

	cell = text_after(cell, negative);
	if (cell.len > 8)
		return false;
	uint64_t word = digit_word(cell);
	const uint64_t marks =
	    mark == '\0' ? 0 : bytes_equal(word, (char)(mark ^ '0'));
	const uint64_t marked = marks != 0;

	if (non_digits(word) != marks || (marks & (marks - 1)) != 0 ||
	    (marked & (cell.len == 1)))
		return false;

	/* Close the gap that the mark leaves. */
	word = (word & ~((marks << 1) - marked)) |
	    (word & ((marks >> 7) - marked)) << 8;
	const int64_t value = (int64_t)digit_word_value(word);

	*number = (struct number){ .digits = negative ? -value : value,
		.scale = __builtin_clzll(marks | (marked ^ 1) << 63) / 8,
		.kind = cell.len > 0 };
	return true;
}

/* Appends a padded run of digits to a value; false if it holds anything else.
 */
INLINE bool
append_digits(struct text run, uint64_t *value)
{
	uint64_t strays = 0;

	for (; run.len > 8; run = text_after(run, 8)) {
		const uint64_t word = load64(run.data) ^ BYTES('0');

		strays |= non_digits(word);
		*value = *value * 100000000 + digit_word_value(word);
	}
	const uint64_t word = digit_word(run);

	*value =
	    *value * (uint64_t)powers_of_ten[run.len] + digit_word_value(word);
	return (strays | non_digits(word)) == 0;
}

/*
 * Reads the same form with up to 18 digits.
 * Whatever it refuses is for numeral_parse to judge.
 */
INLINE bool
number_parse_simple(struct text cell, char mark, struct number *number)
{
	const bool negative = cell.data[0] == '-';
	uint64_t value = 0;

	if (cell.len <= negative || cell.len > negative + EXACT_DIGITS + 1U)
		return false;
	cell = text_after(cell, negative);
	size_t whole = 0;
	uint64_t strays;

	while ((strays = non_digits(load64(cell.data + whole) ^ BYTES('0'))) ==
		0 &&
	    whole < cell.len)
		whole += 8;
	whole += (size_t)__builtin_ctzll(strays | UINT64_C(1) << 63) / 8;
	whole = MIN(whole, cell.len);
	const struct text decimals =
	    text_after(cell, whole + (whole < cell.len));

	if (whole < cell.len ?
		cell.data[whole] != mark || mark == '\0' || decimals.len == 0 :
		whole > EXACT_DIGITS)
		return false;
	append_digits(text_head(cell, whole), &value);
	if (!append_digits(decimals, &value))
		return false;
	*number = (struct number){ .digits = negative ? -(int64_t)value :
							(int64_t)value,
		.scale = (int32_t)decimals.len,
		.kind = NUMBER_EXACT };
	return true;
}

#endif
