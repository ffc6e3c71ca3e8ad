/* The spellings of a date. */
#ifndef WEIR_VALUE_DATE_PARSE_H
#define WEIR_VALUE_DATE_PARSE_H

#include "value/date.h"
#include "value/number.h"

/* Sets `order_matters` if the other order gives another date, or none. */
bool date_parse(
    struct text, bool month_first, struct date *, bool *order_matters);

/* Whether it is a date in either order. */
bool is_date(struct text);

/*
 * A time of day alone: 9:30, 15:00:01.5, 9:30 PM or 09:30+01:00. Its `seconds`
 * count from midnight on its own clock, and are only fit for date_join.
 */
bool time_parse(struct text, struct date *time);

/* That time on the date's day. If it has no offset, it takes the date's. */
struct date date_join(struct date day, struct date time);

/*
 * The fast way to read the YYYY-MM-DD at the start of a padded text. Whatever
 * it refuses is for date_parse to judge.
 */
INLINE bool
date_parse_iso_day(const char *text, int32_t *days)
{
	const uint64_t head = load64(text) ^ load64("0000-00-");
	const uint64_t digits = (head & UINT32_MAX) |
	    (head >> 40 & 0xffff) << 32 |
	    (load64(text + 2) ^ BYTES('0')) >> 48 << 48;
	const uint64_t pairs = digits * (1 + (10 << 8)) >> 8;
	const struct civil c = {
		(int)((pairs & 0xff) * 100 + (pairs >> 16 & 0xff)),
		(int)(pairs >> 32 & 0xff),
		(int)(pairs >> 48 & 0xff),
	};

	*days = civil_to_days(c);
	return ((head & UINT64_C(0xff0000ff00000000)) | non_digits(digits)) ==
	    0 &&
	    civil_is_valid(c);
}

/* Likewise for a whole cell: that day, perhaps with HH:MM:SS and a Z. */
INLINE bool
date_parse_simple(struct text cell, struct date *date)
{
	int32_t days;

	if (likely(cell.len == 10)) {
		if (!date_parse_iso_day(cell.data, &days))
			return false;
		*date = date_of_day(days);
		return true;
	}
	if (cell.len < 19 || cell.len != 19U + (cell.data[19] == 'Z') ||
	    (cell.data[10] != 'T' && cell.data[10] != ' ') ||
	    !date_parse_iso_day(cell.data, &days))
		return false;
	const uint64_t clock = load64(cell.data + 11) ^ load64("00:00:00");
	const uint64_t pairs = clock * (1 + (10 << 8)) >> 8;
	const uint64_t hour = pairs & 0xff, minute = pairs >> 24 & 0xff,
		       second = pairs >> 48 & 0xff;

	*date = date_of_day(days);
	date->seconds += (int64_t)(hour * 3600 + minute * 60 + second);
	date->grain = GRAIN_SECOND;
	date->zoned = cell.len == 20;
	return ((clock & UINT64_C(0x0000ff0000ff0000)) | non_digits(clock)) ==
	    0 &&
	    hour < 24 && minute < 60 && second < 60;
}

#endif
