/* Prints numbers eight digits at a time, with the digit words of digits.h. */

#include <math.h>
#include <stdlib.h>

#include "lib/base/error.h"
#include "lib/number/format.h"
#include "lib/number/real_digits.h"

#define SPELLED 56 /* bytes that spell() may write for 128 bits */

double
finite_or_die(double value)
{
	if (!isfinite(value))
		die("a result passes 1e308, the largest number that can be held; rescale the column");
	return value;
}

/* Writes 16 digits before `end`, and returns how many zeros they end in. */
INLINE size_t
spell_sixteen(char *end, uint64_t value)
{
	const uint64_t high = digit_word_of((uint32_t)(value / EIGHT_DIGITS));
	const uint64_t low = digit_word_of((uint32_t)(value % EIGHT_DIGITS));

	put_digit_word(put_digit_word(end - 16, high), low);
	return likely(low != 0) ? last_zero_bytes(low) :
				  8 + last_zero_bytes(high);
}

/*
 * Writes `value` so that it ends at `end`, using the 24 bytes before `end`, and
 * returns its digits. Sets *zeros to the count of trailing zeros, up to 16.
 */
INLINE struct text
spell_word(char *end, uint64_t value, size_t *zeros)
{
	put_digit_word(
	    end - 24, digit_word_of((uint32_t)(value / SIXTEEN_DIGITS)));
	*zeros = spell_sixteen(end, value % SIXTEEN_DIGITS);
	return text_between(end - decimal_length(value), end);
}

/* Like spell_word, but uses SPELLED bytes, and *zeros may stop at 8. */
INLINE struct text
spell(char *end, uint128 value, size_t *zeros)
{
	char *first = end;
	size_t more;

	if (likely(value <= UINT64_MAX))
		return spell_word(end, (uint64_t)value, zeros);
	*zeros =
	    last_zero_bytes(digit_word_of((uint32_t)(value % EIGHT_DIGITS)));
	for (; value > UINT64_MAX; value /= SIXTEEN_DIGITS, first -= 16)
		spell_sixteen(first, (uint64_t)(value % SIXTEEN_DIGITS));
	return text_between(
	    spell_word(first, (uint64_t)value, &more).data, end);
}

INLINE char *
put_zeros(char *to, size_t count)
{
	memset(to, '0', 16);
	if (unlikely(count > 16))
		memset(to, '0', count);
	return to + count;
}

/* Appends digits / 10^scale. `digits` must be padded. */
static NOINLINE void
append_decimal(
    struct buffer *out, bool negative, struct text digits, int scale, char mark)
{
	const size_t decimals = (size_t)MAX(scale, 0);
	const size_t zeros = (size_t)MAX(-scale, 0);
	const size_t whole = MAX(digits.len, decimals) - decimals;
	char *to = buffer_room(out, digits.len + decimals + zeros + 3);

	*to = '-';
	to = copy_padded(to + negative, text_head(digits, whole));
	to = put_zeros(to, zeros + (whole == 0));
	*to = mark;
	to = put_zeros(to + (decimals > 0), decimals + whole - digits.len);
	buffer_set_end(out, copy_padded(to, text_after(digits, whole)));
}

INLINE bool
is_short(uint128 size, size_t scale)
{
	return size < EIGHT_DIGITS && scale < 8;
}

/*
 * Like append_decimal, for values that pass is_short and so can stay in a
 * register. If `trimmed` is set, trailing zeros after the mark are dropped.
 */
INLINE void
append_short(struct buffer *out, bool negative, uint32_t size, size_t scale,
    bool trimmed, char mark)
{
	const uint64_t digits = digit_word_of(size);
	const size_t leading = MIN(
	    (size_t)__builtin_ctzll(digits | UINT64_C(1) << 63) / 8, 7 - scale);
	const size_t decimals =
	    scale - (trimmed ? MIN(last_zero_bytes(digits), scale) : 0);
	char *to = buffer_room(out, 24);

	*to = '-';
	to += negative;
	put_digit_word(to, digits >> 8 * leading);
	to += 8 - scale - leading;
	*to = mark;
	put_digit_word(to + 1, digits >> 8 * (7 - scale) >> 8);
	buffer_set_end(out, to + (decimals > 0) + decimals);
}

static NOINLINE void
format_long_units(
    struct buffer *out, uint128 units, bool negative, size_t decimals)
{
	char spelled[SPELLED + PADDING];
	size_t zeros;

	append_decimal(out, negative, spell(spelled + SPELLED, units, &zeros),
	    (int)decimals, '.');
}

void
format_count(struct buffer *out, uint64_t count)
{
	if (is_short(count, 0))
		append_short(out, false, (uint32_t)count, 0, false, '.');
	else
		format_long_units(out, count, false, 0);
}

void
format_units(struct buffer *out, uint128 units, bool negative, size_t decimals)
{
	negative &= units != 0;
	if (is_short(units, decimals))
		append_short(
		    out, negative, (uint32_t)units, decimals, false, '.');
	else
		format_long_units(out, units, negative, decimals);
}

void
format_bigint_units(
    struct buffer *out, struct bigint *units, bool negative, size_t decimals)
{
	char spelled[BIGINT_BITS / 3 + PADDING];
	char *const end = spelled + BIGINT_BITS / 3, *first = end;
	size_t zeros;

	for (; units->len > 1; first -= 16)
		spell_sixteen(
		    first, bigint_divide_small(units, SIXTEEN_DIGITS));
	const struct text head =
	    spell_word(first, (uint64_t)bigint_low(units), &zeros);

	append_decimal(out, negative && units->len > 0,
	    text_between(head.data, end), (int)decimals, '.');
}

/* Prints the doubles that find_real_digits leaves out. */
static NOINLINE void
format_any_real(struct buffer *out, double value, char mark)
{
	char spelled[SPELLED + PADDING], *const end = spelled + SPELLED;
	const struct wide_decimal a =
	    wide_to_15_digits(fabs(finite_or_die(value)));

	if (a.digits == 0) {
		buffer_add_byte(out, '0');
		return;
	}
	/* Rounding may have carried into a 16th digit. */
	const bool carried = a.digits == powers_of_ten[SIGNIFICANT];
	const size_t zeros = spell_sixteen(end, (uint64_t)a.digits);
	const struct text digits = { end - SIGNIFICANT - carried,
		SIGNIFICANT + carried - zeros };
	const int exponent = SIGNIFICANT - 1 + carried - a.scale;
	const bool plain = exponent >= -4 && exponent < SIGNIFICANT;

	append_decimal(out, value < 0, digits,
	    (int)digits.len - 1 - (plain ? exponent : 0), mark);
	if (plain)
		return;
	buffer_add_string(out, exponent < 0 ? "e-" : "e+");
	if (abs(exponent) < 10)
		buffer_add_byte(out, '0');
	format_count(out, (uint64_t)abs(exponent));
}

void
format_real(struct buffer *out, double value, char mark)
{
	struct real_digits digits;

	find_real_digits(
	    &(struct number){ .real = value, .kind = NUMBER_REAL }, 1, &digits);
	if (digits.count > 0)
		buffer_set_end(
		    out, put_real(buffer_room(out, REAL_ROOM), &digits, mark));
	else
		format_any_real(out, value, mark);
}

void
format_fixed(struct buffer *out, double value, size_t decimals)
{
	int exponent;
	const uint128 scaled = significand_of(finite_or_die(value), &exponent) *
	    (uint128)ten_to((int)decimals);
	struct bigint units;

	if (exponent < 0) {
		format_units(out, shift_to_even(scaled, MIN(-exponent, 127)),
		    value < 0, decimals);
		return;
	}
	bigint_set(&units, scaled);
	bigint_shift_left(&units, (size_t)exponent);
	format_bigint_units(out, &units, value < 0, decimals);
}

/* *a must be exact and not zero. */
static NOINLINE void
format_long(struct buffer *out, const struct wide_decimal *a, char mark)
{
	char spelled[SPELLED + PADDING];
	size_t zeros;
	struct text digits =
	    spell(spelled + SPELLED, magnitude(a->digits), &zeros);

	while (
	    unlikely(zeros >= 8) && digits.data[digits.len - 1 - zeros] == '0')
		zeros++;
	digits.len -= zeros;
	append_decimal(out, a->digits < 0, digits, a->scale - (int)zeros, mark);
}

void
format_wide(struct buffer *out, const struct wide_decimal *a, char mark)
{
	if (a->inexact)
		format_real(out, a->real, mark);
	else if (is_short(magnitude(a->digits), (size_t)a->scale))
		append_short(out, a->digits < 0,
		    (uint32_t)word_magnitude((int64_t)a->digits),
		    (size_t)a->scale, true, mark);
	else if (a->digits == 0)
		buffer_add_byte(out, '0');
	else
		format_long(out, a, mark);
}

void
format_number(struct buffer *out, const struct number *n, char mark)
{
	if (n->kind == NUMBER_REAL && n->scale == 0)
		format_real(out, n->real, mark);
	else if (n->kind == NUMBER_EXACT &&
	    is_short(word_magnitude(n->digits), (size_t)n->scale))
		append_short(out, n->digits < 0,
		    (uint32_t)word_magnitude(n->digits), (size_t)n->scale, true,
		    mark);
	else if (n->kind != NUMBER_MISSING) {
		const struct wide_decimal wide = wide_of(*n);

		format_wide(out, &wide, mark);
	}
}
