#include <math.h>

#include "base/error.h"
#include "value/format.h"

#define SIGNIFICANT 15

double
finite_or_die(double value)
{
	if (!isfinite(value))
		die("a result passes 1e308, the largest number there is room "
		    "for; rescale the column");
	return value;
}

/* These write digits backwards from `end`, and return the first. */
static char *
spell_word(char *end, uint64_t value)
{
	do
		*--end = (char)('0' + value % 10);
	while ((value /= 10) != 0);
	return end;
}

static char *
spell_wide(char *end, struct wide *value)
{
	while (value->len > 1) {
		memset(end - EXACT_DIGITS, '0', EXACT_DIGITS);
		spell_word(end, wide_divide_small(value, EXACT_LIMIT));
		end -= EXACT_DIGITS;
	}
	return spell_word(end, (uint64_t)wide_low(value));
}

/* Appends the digits over 10^scale. They must be padded. */
static void
place_digits(
    struct buffer *out, bool negative, struct text digits, int scale, char mark)
{
	const size_t decimals = (size_t)MAX(scale, 0);
	const size_t zeros = (size_t)MAX(-scale, 0);
	const size_t whole = digits.len > decimals ? digits.len - decimals : 0;
	char *to = buffer_room(out, digits.len + decimals + zeros + 3);

	*to = '-';
	to += negative && digits.data[0] != '0';
	to = copy_padded(to, text_head(digits, whole));
	if (whole == 0)
		*to++ = '0';
	for (size_t i = 0; i < zeros; i++)
		*to++ = '0';
	*to = mark;
	to += decimals > 0;
	for (size_t i = digits.len; i < decimals; i++)
		*to++ = '0';
	buffer_reach(out, copy_padded(to, text_after(digits, whole)));
}

void
format_count(struct buffer *out, uint64_t count)
{
	char spelled[24], *const end = spelled + sizeof(spelled);

	buffer_add(out, text_between(spell_word(end, count), end));
}

void
format_units(
    struct buffer *out, struct wide *units, bool negative, size_t decimals)
{
	char spelled[WIDE_BITS / 3 + PADDING],
	    *const end = spelled + WIDE_BITS / 3;

	place_digits(out, negative, text_between(spell_wide(end, units), end),
	    (int)decimals, '.');
}

/* Spells an exact amount's digits before `end`, less its trailing zeros. */
static struct text
spell_amount(char *end, struct amount *a)
{
	struct wide size;

	wide_set(&size, magnitude(a->digits));
	struct text digits = text_between(spell_wide(end, &size), end);

	for (; digits.len > 1 && digits.data[digits.len - 1] == '0';
	     digits.len--)
		a->scale--;
	if (a->digits == 0)
		a->scale = 0;
	return digits;
}

void
format_real(struct buffer *out, double value, char mark)
{
	char spelled[PADDING + PADDING];
	struct amount a = amount_to_15_digits(finite_or_die(value));
	const struct text digits = spell_amount(spelled + PADDING, &a);
	const int exponent = (int)digits.len - a.scale - 1;

	if (exponent >= -4 && exponent < SIGNIFICANT) {
		place_digits(out, value < 0, digits, a.scale, mark);
		return;
	}
	place_digits(out, value < 0, digits, (int)digits.len - 1, mark);
	buffer_printf(out, "e%+03d", exponent);
}

void
format_fixed(struct buffer *out, double value, size_t decimals)
{
	int exponent;
	const uint64_t bits =
	    (uint64_t)(frexp(fabs(finite_or_die(value)), &exponent) * 0x1p53);
	const int shift = MIN(53 - exponent, 127);
	struct wide units;

	wide_set(&units, bits);
	wide_times_ten_to(&units, decimals);
	if (shift <= 0)
		wide_shift_left(&units, (size_t)-shift);
	else {
		const uint128 scaled = wide_low(&units);
		const uint128 half_even =
		    ((uint128)1 << (shift - 1)) - 1 + (scaled >> shift & 1);

		wide_set(&units, (scaled + half_even) >> shift);
	}
	format_units(out, &units, value < 0, decimals);
}

/* Up to eight digits, in a word: no division for each digit, and no loop. */
static void
format_short(struct buffer *out, int64_t value, size_t scale, char mark)
{
	const uint64_t size = (uint64_t)(value < 0 ? -value : value);
	const uint64_t fours = size / 10000 | size % 10000 << 32;
	const uint64_t hundreds =
	    (fours * 10486 >> 20) & UINT64_C(0x0000007f0000007f);
	const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
	const uint64_t tens = (twos * 103 >> 10) & UINT64_C(0x000f000f000f000f);
	const uint64_t digits = tens | (twos - 10 * tens) << 8;
	const size_t leading = MIN(
	    (size_t)__builtin_ctzll(digits | UINT64_C(1) << 63) / 8, 7 - scale);
	const size_t trailing =
	    MIN(digits == 0 ? 8 : (size_t)__builtin_clzll(digits) / 8, scale);
	const uint64_t whole = (digits | BYTES('0')) >> 8 * leading;
	const uint64_t decimals = (digits | BYTES('0')) >> 8 * (7 - scale) >> 8;
	char *to = buffer_room(out, 24);

	*to = '-';
	to += value < 0;
	memcpy(to, &whole, sizeof(whole));
	to += 8 - scale - leading;
	*to = mark;
	memcpy(to + 1, &decimals, sizeof(decimals));
	buffer_reach(out, to + (scale > trailing) + scale - trailing);
}

void
format_amount(struct buffer *out, const struct amount *amount, char mark)
{
	char spelled[PADDING + PADDING];

	if (amount->inexact)
		format_real(out, amount->real, mark);
	else if (magnitude(amount->digits) < 100000000 && amount->scale >= 0 &&
	    amount->scale < 8)
		format_short(
		    out, (int64_t)amount->digits, (size_t)amount->scale, mark);
	else {
		struct amount a = *amount;
		const struct text digits = spell_amount(spelled + PADDING, &a);

		place_digits(out, a.digits < 0, digits, a.scale, mark);
	}
}
