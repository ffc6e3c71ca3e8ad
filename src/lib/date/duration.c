/* Parsing durations, and adding them to dates. */

#include "lib/date/duration.h"
#include "lib/date/date_fields.h"
#include "lib/unicode/unicode.h"

#define MAX_DIGITS 12

static const struct {
	const char *name;
	struct duration one;
} units[] = {
	{ "s", { 1, DURATION_SECONDS } },
	{ "min", { 60, DURATION_SECONDS } },
	{ "h", { 3600, DURATION_SECONDS } },
	{ "d", { 1, DURATION_DAYS } },
	{ "w", { 7, DURATION_DAYS } },
	{ "mo", { 1, DURATION_MONTHS } },
	{ "y", { 12, DURATION_MONTHS } },
};

bool
duration_parse(struct text text, struct duration *duration)
{
	for (size_t i = 0; i < LENGTH(units); i++) {
		struct text digits = text;
		size_t count;

		if (text_take_end(&digits, units[i].name) &&
		    digits.len <= MAX_DIGITS && text_to_size(digits, &count)) {
			*duration = units[i].one;
			duration->count *= (int64_t)count;
			return true;
		}
	}
	return false;
}

/* Takes a colon and two digits, and appends them to *count in base 60. */
static bool
take_sixtieths(struct text *text, int128 *count)
{
	size_t part;

	if (text->len < 3 || !text_take(text, ":") ||
	    !text_to_size(text_head(*text, 2), &part) || part > 59)
		return false;
	*text = text_after(*text, 2);
	*count = *count * 60 + part;
	return true;
}

bool
elapsed_parse(struct text text, int128 *nanos)
{
	text = trim_spaces(text);
	const bool negative = text_take(&text, "-");
	const char *const colon = memchr(text.data, ':', text.len);
	size_t hours;
	int fraction = 0;

	if (colon == NULL || colon - text.data > MAX_DIGITS ||
	    !text_to_size(text_between(text.data, colon), &hours))
		return false;
	int128 count = hours;

	text = text_between(colon, text.data + text.len);
	if (!take_sixtieths(&text, &count))
		return false;
	if (text.len == 0)
		count *= 60;
	else if (!take_sixtieths(&text, &count) ||
	    ((text_take(&text, ".") || text_take(&text, ",")) &&
		!take_nanos(&text, &fraction)))
		return false;
	*nanos = (negative ? -1 : 1) * (count * SECOND_NANOS + fraction);
	return text.len == 0;
}

/* Returns the finer of the date's grain and the grain the duration needs. */
static uint8_t
grain_after(struct date date, struct duration duration)
{
	const int64_t count = duration.count;
	enum grain needed = count % 12 == 0 ? GRAIN_YEAR :
	    count % 3 == 0                  ? GRAIN_QUARTER :
					      GRAIN_MONTH;

	if (duration.unit == DURATION_SECONDS)
		needed = GRAIN_SECOND;
	else if (date.grain == GRAIN_WEEK)
		needed = duration.unit == DURATION_DAYS && count % 7 == 0 ?
		    GRAIN_WEEK :
		    GRAIN_DAY;
	else if (duration.unit == DURATION_DAYS)
		needed = GRAIN_DAY;
	return (uint8_t)MAX(date.grain, needed);
}

/* Converts `months`, counted from `day`, to days; false if out of range. */
static bool
months_to_days(int64_t day, int64_t months, int64_t *days)
{
	struct civil c = civil_from_days(day);

	months += c.year * 12 + c.month - 1;
	if (months < 0 || months / 12 > 9999)
		return false;
	c.year = (int)(months / 12);
	c.month = (int)(months % 12) + 1;
	c.day = MIN(c.day, days_in_month(c.year, c.month));
	*days = civil_to_days(c) - day;
	return true;
}

bool
date_add(struct date date, struct duration duration, struct date *sum)
{
	int64_t step = duration.count;

	if (step > END_SECOND - FIRST_SECOND ||
	    step < FIRST_SECOND - END_SECOND ||
	    (duration.unit == DURATION_MONTHS &&
		!months_to_days(date_day(date), duration.count, &step)))
		return false;
	if (duration.unit != DURATION_SECONDS)
		step *= DAY_SECONDS;
	const int64_t clock = date_local(date) + step;

	if (clock < FIRST_SECOND || clock >= END_SECOND)
		return false;
	date.grain = grain_after(date, duration);
	date.seconds += step;

	/* Keep the clock, and let the zone choose the new day's offset. */
	if (zone_is_set && duration.unit != DURATION_SECONDS && step != 0)
		date = (struct date){ clock, date.nanos, .grain = date.grain };
	*sum = date_in_zone(date);
	return true;
}

bool
date_subtract(
    struct date date, struct duration duration, struct date *difference)
{
	duration.count = -duration.count;
	return date_add(date, duration, difference);
}
