/* Calendar arithmetic, and moving dates into the zone of --zone. */

#include "lib/date/date.h"

const uint8_t month_lengths[16] = { 0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31,
	30, 31 };

/* Inverts civil_to_days. 400 years have 146097 days, and 4 years have 1461. */
struct civil
civil_from_days(int64_t days)
{
	const uint32_t quarter_days = 4 * (uint32_t)(days + 865565) + 3;
	const uint32_t in_century = quarter_days % 146097 | 3;
	const uint32_t day_of_year = in_century % 1461 / 4;
	const uint32_t month = (5 * day_of_year + 2) / 153;
	const uint32_t year = quarter_days / 146097 * 100 + in_century / 1461;
	const bool early = month >= 10;

	return (struct civil){
		.year = (int)year - 400 + early,
		.month = (int)month + 3 - 12 * early,
		.day = (int)(day_of_year - (153 * month + 2) / 5) + 1,
	};
}

int
days_in_month(int year, int month)
{
	return month_lengths[month] +
	    (month == 2 && civil_is_valid((struct civil){ year, 2, 29 }));
}

bool
date_of_civil(struct civil c, struct date *date)
{
	if (c.year < 0 || c.year > 9999 || !civil_is_valid(c))
		return false;
	*date = date_of_day(civil_to_days(c));
	return true;
}

/*
 * Gives a day the offset that makes its clock show midnight, even if the zone
 * skipped midnight. A day that was skipped entirely, such as 2011-12-30 in
 * Samoa, is put in the last minute of the day before, so that it still prints
 * as itself.
 */
static struct date
day_in_zone(struct date day)
{
	const int64_t midnight = day.seconds;

	day.seconds = zone_instant(midnight);
	if (day.seconds + 60 * (int64_t)zone_span(day.seconds).offset >=
	    midnight + DAY_SECONDS)
		day.seconds -= 60;
	day.offset = (int16_t)((midnight - day.seconds) / 60);
	day.zoned = true;
	return day;
}

struct date
date_moved_to_zone(struct date date)
{
	if (date.grain <= GRAIN_DAY)
		return date.zoned || date.grain == GRAIN_MISSING ?
		    date :
		    day_in_zone(date);
	if (!date.zoned)
		date.seconds = zone_instant(date.seconds);
	date.offset = (int16_t)zone_span(date.seconds).offset;
	date.zoned = true;
	return date;
}

/*
 * Returns the UTC day that contains `seconds`, with the zone's offset. The span
 * is empty if the offset changes within a day of either end.
 */
static struct zone_span
fixed_offset_day(int64_t seconds)
{
	const int64_t start = floor_divide(seconds, DAY_SECONDS) * DAY_SECONDS;
	const int64_t end = start + DAY_SECONDS;
	const int offset = zone_span(start - DAY_SECONDS).offset;

	return (struct zone_span){ start,
		zone_span(end + DAY_SECONDS).offset == offset ? end : start,
		offset };
}

void
dates_move_to_zone(struct date *dates, size_t count)
{
	struct zone_span day = { 0 };

	assert(zone_is_set);
	for (struct date *date = dates; date < dates + count; date++) {
		if (unlikely(date->grain == GRAIN_MISSING))
			continue;
		if (date->seconds < day.start || date->seconds >= day.end)
			day = fixed_offset_day(date->seconds);
		if (unlikely(day.start == day.end)) {
			*date = date_moved_to_zone(*date);
			continue;
		}
		date->seconds -= date->zoned ? 0 : 60 * day.offset;
		date->offset = (int16_t)day.offset;
		date->zoned = true;
	}
}

struct date
date_at(int64_t seconds, enum grain grain)
{
	struct date date = { .seconds = seconds,
		.grain = (uint8_t)grain,
		.zoned = grain >= GRAIN_HOUR };

	if (!zone_is_set)
		return date;
	date.offset = (int16_t)zone_span(seconds).offset;
	if (grain >= GRAIN_HOUR)
		return date;
	date.seconds += 60; /* in case day_in_zone moved a skipped day */
	return date_of_clock(date_day(date) * DAY_SECONDS, grain);
}

int64_t
date_span(struct date date)
{
	static const int64_t spans[] = { [GRAIN_WEEK] = 7L * DAY_SECONDS,
		[GRAIN_DAY] = DAY_SECONDS,
		[GRAIN_HOUR] = 3600,
		[GRAIN_MINUTE] = 60,
		[GRAIN_SECOND] = 1,
		[GRAIN_FRACTION] = 0 };

	if (date.grain == GRAIN_MISSING || date.grain > GRAIN_MONTH)
		return spans[date.grain];
	const struct civil c = civil_from_days(date_day(date));
	int64_t days = 0;

	for (int i = 0; i < months_in(date.grain); i++)
		days += days_in_month(c.year, c.month + i);
	return days * DAY_SECONDS;
}
