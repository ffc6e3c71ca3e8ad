/* Dates and times on the proleptic Gregorian calendar, years 0 to 9999. */
#ifndef WEIR_VALUE_DATE_H
#define WEIR_VALUE_DATE_H

#include "base/buffer.h"

#define DAY_SECONDS 86400
#define SECOND_NANOS 1000000000

/* The finest unit that a date spells out, or the period it was cut to. */
enum grain {
	GRAIN_MISSING,
	GRAIN_YEAR,
	GRAIN_QUARTER,
	GRAIN_MONTH,
	GRAIN_WEEK,
	GRAIN_DAY,
	GRAIN_HOUR,
	GRAIN_MINUTE,
	GRAIN_SECOND,
	GRAIN_FRACTION
};

struct date {
	int64_t seconds; /* since 1970, UTC */
	int32_t nanos;
	int16_t offset; /* minutes east, as written */
	uint8_t grain;
	bool zoned;
};

struct civil {
	int year, month, day;
};

extern const uint8_t month_lengths[16];

INLINE bool
civil_is_valid(struct civil c)
{
	if (likely(c.day >= 1 && c.month >= 1 && c.month <= 12 &&
		c.day <= month_lengths[c.month]))
		return true;
	return c.month == 2 && c.day == 29 && c.year % 4 == 0 &&
	    (c.year % 100 != 0 || c.year % 400 == 0);
}

/* Days since 1970. Years start in March here, so a leap day comes last. */
INLINE int32_t
civil_to_days(struct civil c)
{
	const bool early = c.month <= 2;
	const uint32_t year = (uint32_t)(c.year + 400 - early);
	const uint32_t month = (uint32_t)(c.month + 12 * early - 3);

	return (int32_t)(year * 1461 / 4 - year / 100 + year / 400 +
		   (153 * month + 2) / 5) +
	    c.day - 865566;
}

INLINE struct date
date_of_day(int32_t days)
{
	return (struct date){ .seconds = (int64_t)days * DAY_SECONDS,
		.grain = GRAIN_DAY };
}

/* The time on the clock as the cell writes it. */
INLINE int64_t
date_local(struct date date)
{
	return date.seconds + 60 * (int64_t)date.offset;
}

INLINE int
date_compare(struct date a, struct date b)
{
	return a.seconds != b.seconds ? ORDER(a.seconds, b.seconds) :
					ORDER(a.nanos, b.nanos);
}

struct civil civil_from_days(int64_t days);

/* The start of the period. Hours are UTC's; the rest follow the written day. */
struct date date_cut(struct date, enum grain);

/* The seconds in the span that a date's spelling covers; 0 for a fraction. */
int64_t date_span(struct date);

/* Both append ISO 8601: in UTC, or with the clock and offset as written. */
void date_format(struct buffer *, struct date);
void date_format_local(struct buffer *, struct date);

#endif
