/*
 * Dates and times on the proleptic Gregorian calendar, years 0 to 9999.
 *
 * An integer `day` counts days since 1970-01-01. A `clock` counts seconds since
 * 1970 on the local wall clock, not in UTC. A date is "as written" until
 * date_in_zone has applied --zone to it. Any thread may call these functions.
 */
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
 * Under --zone, every date has that zone's offset, and a day or a longer period
 * starts at midnight in that zone.
 */
struct date {
	int64_t seconds; /* since 1970, UTC */
	int32_t nanos;
	int16_t offset; /* minutes east of UTC */
	uint8_t grain;  /* an enum grain */
	bool zoned;     /* the offset is known, even if it is 0 */
};

struct civil {
	int year, month, day;
};

extern const uint8_t month_lengths[16]; /* January is 1; February has 28 */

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

/*
 * Returns days since 1970. The formula starts each year in March, so that a
 * leap day comes last, and adds 400 years to stay unsigned.
 */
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

struct date date_moved_to_zone(struct date date); /* needs zone_is_set */

/* Applies any --zone. A date with no offset is taken as local time there. */
INLINE struct date
date_in_zone(struct date date)
{
	return unlikely(zone_is_set) ? date_moved_to_zone(date) : date;
}

/* Applies --zone, which must be set. Runs of the same day are fastest. */
void dates_move_to_zone(struct date *dates, size_t count);

INLINE struct date
day_as_written(int64_t days)
{
	return (struct date){ days * DAY_SECONDS, .grain = GRAIN_DAY };
}

/* Returns the date at which the local clock shows `clock`. */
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

/* Returns the clock at the date's own offset. */
INLINE int64_t
date_local(struct date date)
{
	return date.seconds + 60 * (int64_t)date.offset;
}

/* Returns the day at the date's own offset. */
INLINE int64_t
date_day(struct date date)
{
	return floor_divide(date_local(date), DAY_SECONDS);
}

/* Returns 1 for Monday to 7 for Sunday. Day 0 was a Thursday. */
INLINE int
weekday_of(int64_t day)
{
	return (int)(day + 3 - floor_divide(day + 3, 7) * 7) + 1;
}

/* `grain` is a year, a quarter or a month. */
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

/* Returns false unless `c` is a valid day in the years 0 to 9999. */
bool date_of_civil(struct civil c, struct date *date);

/* Rebuilds a date from its `seconds` and grain, in --zone or else in UTC. */
struct date date_at(int64_t seconds, enum grain grain);

/* Returns the start of the year, quarter, month, week, day or hour. */
struct date date_cut(struct date date, enum grain grain);

/* Returns the length of a date's grain in clock seconds; 0 for a fraction. */
int64_t date_span(struct date date);

/*
 * Append the date in ISO 8601, down to its grain. date_format converts to
 * --zone or else to UTC, and date_format_local keeps the date's own offset.
 */
void date_format(struct buffer *out, struct date date);
void date_format_local(struct buffer *out, struct date date);

#endif
