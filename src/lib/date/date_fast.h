/*
 * Fast parsers for the commonest dates, which read eight bytes at a time. Every
 * text must be padded. The results are as written: --zone is not applied. A
 * text that is refused here may still be a date, so pass it to date_parse.
 *
 * A `digits` word holds text XORed with '0', so each byte is a digit's value.
 */
#ifndef WEIR_DATE_DATE_FAST_H
#define WEIR_DATE_DATE_FAST_H

#include "lib/date/date.h"
#include "lib/number/number.h"

/* Each byte becomes ten times itself plus the next. */
INLINE uint64_t
digit_pairs(uint64_t digits)
{
	return digits * (1 + (10 << 8)) >> 8;
}

/* Returns the value of two digits, or more than 99 if either is no digit. */
INLINE uint32_t
pair_value(const char *text)
{
	const uint32_t tens = (unsigned char)(text[0] - '0');
	const uint32_t ones = (unsigned char)(text[1] - '0');

	return ones > 9 ? 100 : tens * 10 + ones;
}

/* Converts YYYYMMDD to days since 1970; false if there is no such day. */
INLINE bool
day_of_digits(uint64_t digits, int32_t *day)
{
	const uint64_t pairs = digit_pairs(digits);
	const struct civil c = {
		(int)((pairs & 0xff) * 100 + (pairs >> 16 & 0xff)),
		(int)(pairs >> 32 & 0xff),
		(int)(pairs >> 48 & 0xff),
	};

	*day = civil_to_days(c);
	return non_digits(digits) == 0 && civil_is_valid(c);
}

INLINE bool
is_date_separator(char c)
{
	return c >= '-' && c <= '/'; /* - . or / */
}

/* Parses the YYYY-MM-DD, YYYY.MM.DD or YYYY/MM/DD that starts the text. */
INLINE bool
fast_iso_day(const char *text, int32_t *day)
{
	const uint64_t head = load64(text);
	const uint64_t digits = (head & UINT32_MAX) |
	    (head >> 40 & 0xffff) << 32 | load64(text + 2) >> 48 << 48;

	return text[4] == text[7] && is_date_separator(text[4]) &&
	    day_of_digits(digits ^ BYTES('0'), day);
}

/* How to read a date such as 03/04/2025. */
enum date_order {
	ORDER_UNSTATED,
	ORDER_DMY,
	ORDER_MDY,
	ORDER_YMD
};

/* Loads one digit or two as a pair of values, with a leading 0 if needed. */
INLINE uint64_t
two_digits(const char *text, size_t len)
{
	return (load64(text) ^ BYTES('0')) << (16 - 8 * len) & 0xffff;
}

/* Parses 1/31/2025, 31-01-2025 or 31.1.2025. Points always mean day first. */
INLINE bool
fast_year_last(struct text text, enum date_order order, int32_t *day)
{
	const size_t first_len = 1U + is_digit(text.data[1]);
	const size_t second_len = text.len - first_len - sizeof("//2025") + 1;
	const char separator = text.data[first_len];

	if (separator == '.')
		order = ORDER_DMY;
	if (second_len - 1 > 1 || !is_date_separator(separator) ||
	    text.data[text.len - 5] != separator || order == ORDER_UNSTATED)
		return false;
	const uint64_t year = load32(text.data + text.len - 4) ^ 0x30303030;
	const uint64_t first = two_digits(text.data, first_len);
	const uint64_t second =
	    two_digits(text.data + first_len + 1, second_len);

	return day_of_digits(order == ORDER_DMY ?
		year | second << 32 | first << 48 :
		year | first << 32 | second << 48,
	    day);
}

/* Parses an all-numeric day that has a four-digit year. */
INLINE bool
fast_day(struct text text, enum date_order order, int32_t *day)
{
	if (likely(text.len == 10 && fast_iso_day(text.data, day)))
		return true;
	return fast_year_last(text, order, day) ||
	    (text.len == 8 &&
		day_of_digits(load64(text.data) ^ BYTES('0'), day));
}

/* Parses a fraction of one to nine digits as nanoseconds. */
INLINE bool
fast_nanos(const char *text, size_t len, int32_t *nanos)
{
	uint64_t digits = load64(text) ^ BYTES('0'), ninth = 0;

	if (likely(len - 1 < 8))
		digits &= UINT64_MAX >> (64 - 8 * len);
	else if (len == 9 && is_digit(text[8]))
		ninth = (uint64_t)(text[8] - '0');
	else
		return false;
	*nanos = (int32_t)(digit_word_value(digits) * 10 + ninth);
	return non_digits(digits) == 0;
}

/*
 * Converts HH:MM:SS, with zero bytes for the colons, to seconds. A single
 * multiplication weights and sums the three pairs.
 */
INLINE int64_t
clock_seconds(uint64_t digits)
{
	const uint64_t pairs = digit_pairs(digits) & UINT64_C(0xff0000ff0000ff);
	const uint64_t weights = 1 + (60 << 24) + (UINT64_C(3600) << 48);

	return (int64_t)((uint128)pairs * weights >> 48 & 0xffffff);
}

/* Adds HH:MM, or HH:MM:SS and any fraction, to the midnight in *date. */
INLINE bool
fast_clock(struct text text, struct date *date)
{
	/* Adding `slack` sets the high bit of each byte over its limit. */
	const uint64_t slack =
	    BYTES(0x7f) - (load64("29:59:59") ^ load64("00:00:00"));
	uint64_t digits = load64(text.data) ^ load64("00:00:00");

	if (text.len == 8)
		date->grain = GRAIN_SECOND;
	else if (text.len > 8) {
		date->grain = GRAIN_FRACTION;
		if (text.data[8] != '.' ||
		    !fast_nanos(text.data + 9, text.len - 9, &date->nanos))
			return false;
	} else if (text.len == 5) {
		date->grain = GRAIN_MINUTE;
		digits &= UINT64_MAX >> 24;
	} else
		return false;
	const int64_t time = clock_seconds(digits);

	date->seconds += time;
	return (((digits + slack) | digits) & BYTES(0x80)) == 0 &&
	    time < DAY_SECONDS;
}

/* Removes any Z or +HH:MM from the end of *time, and applies it to *date. */
INLINE void
fast_offset(struct text *time, struct date *date)
{
	const char *const end = time->data + time->len;
	struct date east = { 0 };

	if (end[-1] == 'Z') {
		date->zoned = true;
		time->len--;
	} else if ((end[-6] == '+' || end[-6] == '-') && time->len > 6 &&
	    fast_clock((struct text){ end - 5, 5 }, &east)) {
		if (end[-6] == '-')
			east.seconds = -east.seconds;
		date->seconds -= east.seconds;
		date->offset = (int16_t)(east.seconds / 60);
		date->zoned = true;
		time->len -= 6;
	}
}

/* Parses an all-numeric day, with an optional time and offset. */
INLINE bool
fast_date(struct text text, enum date_order order, struct date *date)
{
	size_t len = text.len;
	int32_t day;

	if (len > 10)
		for (len = 10; text.data[len] != ' ' && text.data[len] != 'T';)
			if (--len < 8)
				return false;
	if (!fast_day(text_head(text, len), order, &day))
		return false;
	*date = day_as_written(day);
	if (len == text.len)
		return true;
	struct text time = text_after(text, len + 1);

	fast_offset(&time, date);
	return fast_clock(time, date);
}

#endif
