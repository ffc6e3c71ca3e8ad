/* Dates and times on the proleptic Gregorian calendar, years 0 to 9999. */
#ifndef WEIR_DATE_DATE_H
#define WEIR_DATE_DATE_H

#include "lib/base/buffer.h"
#include "lib/date/zone.h"

#define DAY_SECONDS 86400
#define SECOND_NANOS 1000000000

/* The starts of the years 0 and 10000. */
#define FIRST_SECOND INT64_C(-62167219200)
#define END_SECOND INT64_C(253402300800)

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

/*
 * Under --zone every date has that zone's offset, and a day or a longer period
 * starts at its midnight there.
 */
struct date {
	int64_t seconds; /* since 1970, UTC */
	int32_t nanos;
	int16_t offset; /* minutes east, as written */
	uint8_t grain;
	bool zoned; /* it has an offset, if only of 0 */
};

struct civil {
	int year, month, day;
};

extern const uint8_t month_lengths[16];

INLINE int64_t
floor_divide(int64_t value, int64_t unit)
{
	return value / unit - (value % unit < 0);
}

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

struct date date_moved_to_zone(struct date);

/* A date as --zone has it, if that is given. One with no offset is local. */
INLINE struct date
date_in_zone(struct date date)
{
	return unlikely(zone_is_set) ? date_moved_to_zone(date) : date;
}

/* The same in place under --zone, and quickest where neighbours share a day. */
void dates_move_to_zone(struct date *, size_t count);

/* A day counted from 1970, before date_in_zone. */
INLINE struct date
day_as_written(int64_t days)
{
	return (struct date){ days * DAY_SECONDS, .grain = GRAIN_DAY };
}

/* From what the clock shows, in seconds since it showed 1970. */
INLINE struct date
date_of_clock(int64_t clock, enum grain grain)
{
	return date_in_zone(
	    (struct date){ .seconds = clock, .grain = (uint8_t)grain });
}

INLINE struct date
date_of_day(int64_t days)
{
	return date_of_clock(days * DAY_SECONDS, GRAIN_DAY);
}

/* The time on the clock as the cell writes it. */
INLINE int64_t
date_local(struct date date)
{
	return date.seconds + 60 * (int64_t)date.offset;
}

/* The day on that clock, counted from 1970. */
INLINE int64_t
date_day(struct date date)
{
	return floor_divide(date_local(date), DAY_SECONDS);
}

/* Monday is 1, and day 0 was a Thursday. */
INLINE int
weekday_of(int64_t day)
{
	return (int)(day + 3 - floor_divide(day + 3, 7) * 7) + 1;
}

/* For a year, a quarter or a month. */
INLINE int
months_in(enum grain grain)
{
	return grain == GRAIN_YEAR ? 12 : grain == GRAIN_QUARTER ? 3 : 1;
}

INLINE int
date_compare(struct date a, struct date b)
{
	return a.seconds != b.seconds ? ORDER(a.seconds, b.seconds) :
					ORDER(a.nanos, b.nanos);
}

struct civil civil_from_days(int64_t days);
int days_in_month(int year, int month);

/* False unless it is a day of the years 0 to 9999. */
bool date_of_civil(struct civil, struct date *);

/* A date again from its `seconds` and grain alone, in the zone or in UTC. */
struct date date_at(int64_t seconds, enum grain);

/* As period_cut, for a period that is one grain long. */
struct date date_cut(struct date, enum grain);

/* The seconds on the clock that a date's spelling covers; 0 for a fraction. */
int64_t date_span(struct date);

/* Both append ISO 8601: in the zone or UTC, or with the date's own offset. */
void date_format(struct buffer *, struct date);
void date_format_local(struct buffer *, struct date);

#endif
