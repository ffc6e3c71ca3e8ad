/*
 * Printing dates in ISO 8601. Each part is stored as a whole word, and the next
 * part overwrites any excess.
 */

#include <stdlib.h>

#include "lib/date/date.h"
#include "lib/number/digits.h"

INLINE void
put_word(char *to, uint64_t word)
{
	memcpy(to, &word, sizeof(word));
}

/* Spreads three numbers under 100 into the digit positions of 00:00:00. */
INLINE uint64_t
three_pairs(uint64_t first, uint64_t second, uint64_t third)
{
	const uint64_t pairs = first | second << 24 | third << 48;
	const uint64_t tens = pairs * 103 >> 10 & UINT64_C(0x0f00000f00000f);

	return tens | (pairs - 10 * tens) << 8;
}

static char *
put_day(char *to, int64_t day, enum grain grain)
{
	const struct civil c = civil_from_days(day);
	uint32_t year = (uint32_t)abs(c.year);

	/* An offset can carry a date just past either end of the calendar. */
	if (unlikely(c.year < 0))
		*to++ = '-';
	if (unlikely(year > 9999)) {
		*to++ = '1';
		year -= 10000;
	}
	to[0] = (char)('0' + year / 1000);
	to[1] = (char)('0' + year / 100 % 10);
	put_word(to + 2,
	    three_pairs(year % 100, (uint64_t)c.month, (uint64_t)c.day) +
		load64("00-00-00"));
	if (grain != GRAIN_QUARTER)
		return to +
		    (grain >= GRAIN_WEEK         ? 10 :
			    grain == GRAIN_MONTH ? 7 :
						   4);
	to[5] = 'Q';
	to[6] = (char)('0' + (c.month + 2) / 3);
	return to + 7;
}

/* Neighbouring dates mostly share a day, so each thread caches its latest. */
INLINE char *
put_cached_day(char *to, int64_t day, enum grain grain)
{
	static _Thread_local struct {
		int64_t day;
		enum grain grain;
		size_t len;
		char text[16];
	} latest;

	if (day != latest.day || grain != latest.grain) {
		latest.len =
		    (size_t)(put_day(latest.text, day, grain) - latest.text);
		latest.day = day;
		latest.grain = grain;
	}
	memcpy(to, latest.text, sizeof(latest.text));
	return to + latest.len;
}

INLINE char *
put_clock(char *to, char before, uint32_t seconds)
{
	*to = before;
	put_word(to + 1,
	    three_pairs(seconds / 3600, seconds / 60 % 60, seconds % 60) +
		load64("00:00:00"));
	return to + sizeof("T00:00:00") - 1;
}

static char *
put_fraction(char *to, uint32_t nanos)
{
	const uint64_t digits = digit_word_of(nanos % 100000000);

	to[0] = '.';
	to[1] = (char)('0' + nanos / 100000000);
	put_word(to + 2, digits + BYTES('0'));
	return to + 10 - last_zero_bytes(digits);
}

void
date_format_local(struct buffer *out, struct date date)
{
	const int64_t day = date_day(date);
	char *to =
	    buffer_room(out, sizeof("10000-01-01T00:00:00.123456789+01:00:00"));

	to = put_cached_day(to, day, date.grain);
	if (date.grain >= GRAIN_HOUR) {
		to = put_clock(
		    to, 'T', (uint32_t)(date_local(date) - day * DAY_SECONDS));
		if (date.nanos != 0)
			to = put_fraction(to, (uint32_t)date.nanos);
		if (date.offset != 0)
			to = put_clock(to, date.offset < 0 ? '-' : '+',
				 60 * (uint32_t)abs(date.offset)) -
			    strlen(":00");
		else if (date.zoned)
			*to++ = 'Z';
	}
	buffer_set_end(out, to);
}

void
date_format(struct buffer *out, struct date date)
{
	struct date shown = date_at(date.seconds, date.grain);

	shown.nanos = date.nanos;
	date_format_local(out, shown);
}
