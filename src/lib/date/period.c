/*
 * Finding the period that contains a date. A "part" is a period that divides a
 * day, such as 5min; a change of offset can shorten or lengthen it.
 */

#include "lib/date/period.h"
#include "lib/date/duration.h"

const char *const period_names[] = { PERIOD_NAMES, NULL };

static const struct period named[] = { { GRAIN_MINUTE, 60 },
	{ GRAIN_HOUR, 3600 }, { GRAIN_DAY }, { GRAIN_WEEK }, { GRAIN_MONTH },
	{ GRAIN_QUARTER }, { GRAIN_YEAR } };

static_assert(
    LENGTH(named) + 1 == LENGTH(period_names), "a cut lacks its name");

/* Seconds from `start` up to `end`. */
struct bounds {
	int64_t start, end;
};

bool
period_parse(struct text text, struct period *period)
{
	struct duration length;

	for (size_t i = 0; i < LENGTH(named); i++)
		if (text_is(text, period_names[i])) {
			*period = named[i];
			return true;
		}
	if (!duration_parse(text, &length) || length.unit != DURATION_SECONDS ||
	    length.count == 0 || DAY_SECONDS % length.count != 0)
		return false;
	*period = (struct period){ GRAIN_SECOND, (int32_t)length.count };
	return true;
}

/* Returns the bounds of a day or a longer period, on the local clock. */
INLINE struct bounds
calendar_bounds(int64_t day, enum grain grain)
{
	int64_t days = 1;

	if (grain == GRAIN_WEEK) {
		day -= weekday_of(day) - 1;
		days = 7;
	} else if (grain != GRAIN_DAY) {
		const int months = months_in(grain);
		struct civil c = civil_from_days(day);

		c.day = 1;
		c.month -= months == 1 ? 0 : (c.month - 1) % months;
		day = civil_to_days(c);
		c.month += months; /* the 13th is next January */
		days = civil_to_days(c) - day;
	}
	return (struct bounds){ day * DAY_SECONDS, (day + days) * DAY_SECONDS };
}

/* Returns where a part would start if the offset never changed. */
INLINE int64_t
fixed_offset_start(int64_t seconds, int64_t offset, int64_t length)
{
	return floor_divide(seconds + 60 * offset, length) * length -
	    60 * offset;
}

static int64_t
part_number(int64_t seconds, int64_t length)
{
	return floor_divide(
	    seconds + 60 * (int64_t)zone_span(seconds).offset, length);
}

/*
 * A part starts whenever the clock shows the part's first second, or jumps into
 * the part from another. An hour that is repeated is therefore two periods.
 */
static bool
starts_part(int64_t seconds, int64_t length)
{
	return fixed_offset_start(seconds, zone_span(seconds).offset, length) ==
	    seconds ||
	    part_number(seconds - 1, length) != part_number(seconds, length);
}

/* Walks both ways over zone spans until it finds where parts start. */
static struct bounds
part_bounds(int64_t seconds, int64_t length)
{
	struct zone_span early = zone_span(seconds), late = early;
	int64_t start = fixed_offset_start(seconds, early.offset, length);
	int64_t end = start + length;

	while (start < early.start && !starts_part(early.start, length)) {
		seconds = early.start - 1;
		early = zone_span(seconds);
		start = fixed_offset_start(seconds, early.offset, length);
	}
	while (end >= late.end && !starts_part(late.end, length)) {
		seconds = late.end;
		late = zone_span(seconds);
		end = fixed_offset_start(seconds, late.offset, length) + length;
	}
	return (struct bounds){ MAX(start, early.start), MIN(end, late.end) };
}

/* A position is in UTC for a part, and on the local clock otherwise. */
INLINE int64_t
position_of(const struct date *date, struct period period)
{
	return period.seconds != 0 ? date->seconds : date_local(*date);
}

INLINE struct date
date_of_position(int64_t position, struct period period)
{
	return period.seconds != 0 ? date_at(position, period.grain) :
				     date_of_clock(position, period.grain);
}

INLINE struct bounds
bounds_of(int64_t position, struct period period)
{
	if (period.seconds == 0)
		return calendar_bounds(
		    floor_divide(position, DAY_SECONDS), period.grain);
	if (zone_is_set)
		return part_bounds(position, period.seconds);
	const int64_t start = fixed_offset_start(position, 0, period.seconds);

	return (struct bounds){ start, start + period.seconds };
}

struct date
period_cut(struct date date, struct period period)
{
	period_cut_all(&date, 1, period);
	return date;
}

void
period_cut_all(struct date *dates, size_t count, struct period period)
{
	struct bounds last = { 0, 0 };
	struct date start = { 0 };

	for (size_t i = 0; i < count; i++) {
		const int64_t position = position_of(&dates[i], period);

		if (unlikely(dates[i].grain == GRAIN_MISSING))
			continue;
		if (position < last.start || position >= last.end) {
			last = bounds_of(position, period);
			start = date_of_position(last.start, period);
		}
		dates[i] = start;
	}
}

struct date
period_next(struct date date, struct period period)
{
	return date_of_position(
	    bounds_of(position_of(&date, period), period).end, period);
}

struct date
date_cut(struct date date, enum grain grain)
{
	assert(grain >= GRAIN_YEAR && grain <= GRAIN_HOUR);
	return period_cut(
	    date, (struct period){ grain, grain == GRAIN_HOUR ? 3600 : 0 });
}
