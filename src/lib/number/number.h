/*
 * A cell's value as a number. This folder keeps decimals exact from input to
 * output, with a type for each stage:
 *
 *   numeral       a number as it is spelled, of any length
 *   number        what a column holds: 18 exact digits, or else a double
 *   wide decimal  a sum or a product: 38 exact digits, or else a double
 *   rational      an exact quotient, rounded once, as it is printed
 *   bigint        the numerator or the denominator of a rational
 *
 * For example, to square the cell "$1,234.50" and divide the square by 7:
 *
 *   numeral_parse              numeral   digits "1,234.50", scale 2
 *   number_from_numeral        number    123450 / 10^2
 *   wide_of, wide_multiply     wide      15239902500 / 10^4
 *   rational_set and _divide   rational  15239902500 / 70000
 *   rational_format            text      "217712.89", at 2 decimals
 *
 * A plain cell such as "1234.50" skips the numeral: the fast parsers at the end
 * of this file read it straight into a number.
 *
 * Throughout the folder, a `scale` is a count of decimal places and may be
 * negative, `size` is an absolute value, `mark` is the decimal mark, and a
 * comparison returns -1, 0 or 1. No type owns memory and there is no shared
 * state, so any thread may call any function.
 */
#ifndef WEIR_NUMBER_NUMBER_H
#define WEIR_NUMBER_NUMBER_H

#include "lib/number/nearest.h"
#include "lib/number/numeral.h"

/* The most bytes, not counting a sign, that the fast parsers accept. */
#define PLAIN_LEN 24

enum number_kind {
	NUMBER_MISSING,
	NUMBER_EXACT,
	NUMBER_REAL,
	NUMBER_REFUSED /* a fast parser gave up; its caller must reparse */
};

/*
 * A 19-digit integer, such as an ID, is stored as NUMBER_REAL without loss: its
 * `scale` holds RESIDUE_BIAS plus the integer minus the double. Every other
 * NUMBER_REAL has a scale of 0.
 */
#define RESIDUE_BIAS 2048

/* A zeroed number is missing. */
struct number {
	union {
		int64_t digits; /* if exact, the value times 10^scale */
		double real;
	};
	int32_t scale;
	uint16_t kind;
	uint16_t percent; /* spelled with '%'; the value of "5%" is 5 */
};

struct number number_from_numeral(const struct numeral *numeral);
struct number number_of_19_digits(uint64_t size, bool negative);
int number_compare_slow(struct number a, struct number b);
double number_divide_slow(struct number a, struct number divisor);

INLINE struct number
number_whole(int64_t value)
{
	return (struct number){ .digits = value, .kind = NUMBER_EXACT };
}

INLINE bool
both_exact(struct number a, struct number b)
{
	return (a.kind & b.kind) == NUMBER_EXACT;
}

INLINE int
number_sign(struct number number)
{
	if (unlikely(number.kind == NUMBER_REAL))
		return ORDER(number.real, 0);
	return ORDER(number.digits, 0);
}

INLINE double
number_to_double(struct number number)
{
	if (unlikely(number.kind == NUMBER_REAL))
		return number.real;
	return nearest_decimal(number.digits, number.scale);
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
 * Stores the digits of `a` and `b`, at the larger of their scales, in *x and
 * *y. Returns false unless both are exact and still fit 18 digits, as is usual.
 */
INLINE bool
number_align(struct number a, struct number b, int64_t *x, int64_t *y)
{
	if (unlikely(!both_exact(a, b)))
		return false;
	const int scale = MAX(a.scale, b.scale);
	const int up_a = scale - a.scale, up_b = scale - b.scale;

	if (unlikely(up_a + up_b > EXACT_DIGITS) ||
	    __builtin_mul_overflow(a.digits, powers_of_ten[up_a], x) ||
	    __builtin_mul_overflow(b.digits, powers_of_ten[up_b], y))
		return false;
	return MAX(*x, *y) < EXACT_LIMIT && MIN(*x, *y) > -EXACT_LIMIT;
}

/* Like number_align, but any exact pair fits whose scales are within 18. */
INLINE bool
number_align_128(struct number a, struct number b, int128 *x, int128 *y)
{
	const int scale = MAX(a.scale, b.scale);
	const int up_a = scale - a.scale, up_b = scale - b.scale;

	*x = *y = 0;
	if (unlikely(!both_exact(a, b) || up_a + up_b > EXACT_DIGITS))
		return false;
	*x = (int128)a.digits * powers_of_ten[up_a];
	*y = (int128)b.digits * powers_of_ten[up_b];
	return true;
}

/*
 * Neither number may be missing. If either is inexact, both are compared as
 * doubles. A shortcut for equal scales would mispredict in a column of floats.
 */
INLINE int
number_compare(struct number a, struct number b)
{
	int128 x, y;

	if ((a.scale | b.scale) == 0 && likely(both_exact(a, b)))
		return ORDER(a.digits, b.digits);
	if (!number_align_128(a, b, &x, &y))
		return number_compare_slow(a, b);
	x -= y;
	return (int)((int64_t)(x >> 127) | (x != 0));
}

/* Like wide_divide, but faster because there are fewer cases. */
INLINE double
number_divide(struct number a, struct number divisor)
{
	int128 x, y;

	if (!number_align_128(a, divisor, &x, &y))
		return number_divide_slow(a, divisor);
	return nearest_quotient(x, y);
}

/*
 * Parses a padded cell of the form [-]digits[mark digits] with at most 8 bytes
 * after the sign, without branching on the digits. "" and "-" are missing. A
 * NUL `mark` allows only integers. Returns false for any other form.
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

/* Appends the padded `run` to *value. Fails on a non-digit or overflow. */
INLINE bool
append_digits(struct text run, uint64_t *value)
{
	uint64_t invalid = 0;

	for (; run.len > 8; run = text_after(run, 8)) {
		const uint64_t word = load64(run.data) ^ BYTES('0');

		invalid |= non_digits(word);
		if (*value >= UINT64_C(100000000000))
			return false;
		*value = *value * 100000000 + digit_word_value(word);
	}
	const uint64_t word = digit_word(run);

	return (invalid | non_digits(word)) == 0 &&
	    !__builtin_mul_overflow(
		*value, (uint64_t)powers_of_ten[run.len], value) &&
	    !__builtin_add_overflow(*value, digit_word_value(word), value);
}

/* Returns how many digits the padded `text` starts with. */
INLINE size_t
leading_digits(struct text text)
{
	size_t count = 0;
	uint64_t invalid;

	while ((invalid = non_digits(load64(text.data + count) ^ BYTES('0'))) ==
		0 &&
	    count < text.len)
		count += 8;
	count += (size_t)__builtin_ctzll(invalid | UINT64_C(1) << 63) / 8;
	return MIN(count, text.len);
}

/*
 * Parses the same form with up to PLAIN_LEN bytes and 18 significant digits (19
 * for an integer), but no missing cell. If this function returns false, the
 * cell may still be a number: try numeral_parse.
 */
INLINE bool
number_parse_simple(struct text cell, char mark, struct number *number)
{
	const bool negative = cell.data[0] == '-';
	uint64_t value = 0;

	if (cell.len <= negative || cell.len - negative > PLAIN_LEN)
		return false;
	cell = text_after(cell, negative);
	const size_t whole = leading_digits(cell);
	const bool marked = whole < cell.len;
	const struct text decimals = text_after(cell, whole + marked);

	if ((marked &&
		(cell.data[whole] != mark || mark == '\0' ||
		    decimals.len == 0)) ||
	    !append_digits(text_head(cell, whole), &value) ||
	    !append_digits(decimals, &value))
		return false;
	if (likely(value < EXACT_LIMIT))
		*number =
		    (struct number){ .digits = negative ? -(int64_t)value :
							  (int64_t)value,
			    .scale = (int32_t)decimals.len,
			    .kind = NUMBER_EXACT };
	else if (!marked && value / 10 < EXACT_LIMIT)
		*number = number_of_19_digits(value, negative);
	else
		return false;
	return true;
}

#endif
