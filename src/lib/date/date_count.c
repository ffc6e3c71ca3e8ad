/* Parsing Unix times and spreadsheet serial days. */

#include "lib/date/date_count.h"
#include "lib/date/date_fields.h"
#include "lib/number/digits.h"

#define MAX_DIGITS 19

/* The serials of 1900-03-01 and 1970-01-01. Excel has a false 1900-02-29. */
#define FIRST_SERIAL 61
#define EPOCH_SERIAL 25569

/*
 * A larger count is taken to be in a finer unit: 10^11 seconds reach the year
 * 5138, but 10^11 milliseconds reach only 1973.
 */
#define MAX_SECONDS UINT64_C(100000000000)

struct count {
	uint64_t whole;
	int billionths;
	bool negative, has_fraction;
};

INLINE bool
parse_count(struct text text, struct count *count)
{
	uint64_t whole = 0;
	size_t len = 0;

	*count =
	    (struct count){ .negative = text.len > 0 && text.data[0] == '-' };
	text = text_after(text, count->negative);
	for (; len + 8 <= MIN(text.len, MAX_DIGITS); len += 8) {
		const uint64_t digits = load64(text.data + len) ^ BYTES('0');

		if (non_digits(digits) != 0)
			break;
		whole = whole * 100000000 + digit_word_value(digits);
	}
	while (len < MIN(text.len, MAX_DIGITS) && is_digit(text.data[len]))
		whole = whole * 10 + (uint64_t)(text.data[len++] - '0');
	count->whole = whole;
	if (len == 0 || len == text.len)
		return len > 0;
	text = text_after(text, len);
	count->has_fraction = true;
	return (text_take(&text, ".") || text_take(&text, ",")) &&
	    take_nanos(&text, &count->billionths) && text.len == 0;
}

/* Inlined, so that each unit divides by a constant. */
INLINE bool
date_of_count(struct count count, uint32_t per_second, struct date *date)
{
	const uint64_t seconds = count.whole / per_second;
	const uint64_t nanos = (count.whole % per_second * SECOND_NANOS +
				   (uint64_t)count.billionths) /
	    per_second;

	if (seconds >= (count.negative ? -FIRST_SECOND : END_SECOND))
		return false;
	*date = (struct date){ (int64_t)seconds, (int32_t)nanos, 0,
		per_second > 1 || count.has_fraction ? GRAIN_FRACTION :
						       GRAIN_SECOND,
		true };
	if (count.negative) {
		date->seconds = -date->seconds - (nanos > 0);
		date->nanos = (SECOND_NANOS - date->nanos) % SECOND_NANOS;
	}
	return true;
}

bool
epoch_parse(struct text text, struct date *date)
{
	struct count count;

	if (!parse_count(text, &count))
		return false;
	if (count.whole < MAX_SECONDS)
		return date_of_count(count, 1, date);
	if (count.whole < MAX_SECONDS * 1000)
		return date_of_count(count, 1000, date);
	if (count.whole < MAX_SECONDS * 1000000)
		return date_of_count(count, 1000000, date);
	return date_of_count(count, SECOND_NANOS, date);
}

bool
epoch_s_parse(struct text text, struct date *date)
{
	struct count count;

	return parse_count(text, &count) && date_of_count(count, 1, date);
}

bool
epoch_ms_parse(struct text text, struct date *date)
{
	struct count count;

	return parse_count(text, &count) && date_of_count(count, 1000, date);
}

/* Times round to the millisecond, since 9:30 is no exact decimal of a day. */
bool
serial_parse(struct text text, struct date *date)
{
	struct count count;

	if (!parse_count(text, &count) || count.negative ||
	    count.whole < FIRST_SERIAL ||
	    count.whole >= EPOCH_SERIAL + END_SECOND / DAY_SECONDS)
		return false;
	const int64_t day = (int64_t)count.whole - EPOCH_SERIAL;
	const int64_t ms =
	    ((int64_t)count.billionths * DAY_SECONDS + 500000) / 1000000;

	*date = (struct date){ day * DAY_SECONDS + ms / 1000,
		(int32_t)(ms % 1000 * 1000000), 0,
		count.billionths == 0 ? GRAIN_DAY :
		    ms % 1000 == 0    ? GRAIN_SECOND :
					GRAIN_FRACTION };
	return true;
}
