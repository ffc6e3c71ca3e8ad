#include "lib/date/date_fields.h"
#include "lib/unicode/unicode.h"

#define DAY_MINUTES 1440

static const char *const months[] = { "january", "february", "march", "april",
	"may", "june", "july", "august", "september", "october", "november",
	"december", NULL };

static const char *const weekdays[] = { "monday", "tuesday", "wednesday",
	"thursday", "friday", "saturday", "sunday", NULL };

/* CST, CDT, IST and AST are in wide use for more than one offset. */
static const struct {
	const char *name;
	int offset;
} zone_names[] = { { "hst", -600 }, { "akst", -540 }, { "akdt", -480 },
	{ "pst", -480 }, { "pdt", -420 }, { "mst", -420 }, { "mdt", -360 },
	{ "est", -300 }, { "edt", -240 }, { "ut", 0 }, { "wet", 0 },
	{ "west", 60 }, { "bst", 60 }, { "cet", 60 }, { "cest", 120 },
	{ "eet", 120 }, { "eest", 180 }, { "sast", 120 }, { "msk", 180 },
	{ "hkt", 480 }, { "sgt", 480 }, { "awst", 480 }, { "jst", 540 },
	{ "kst", 540 }, { "acst", 570 }, { "acdt", 630 }, { "aest", 600 },
	{ "aedt", 660 }, { "nzst", 720 }, { "nzdt", 780 } };

bool
take_spaces(struct text *text)
{
	const size_t before = text->len;

	while (take_space(text))
		continue;
	return text->len < before;
}

bool
take_short_year(struct text *text, int *year)
{
	if (!take_digits(text, 2, 2, year))
		return false;
	*year += *year < 69 ? 2000 : 1900; /* as strptime has it */
	return true;
}

/* A whole name, or its first three letters and perhaps a point. */
static bool
take_name(struct text *text, const char *const *names, int *number)
{
	if (text->len < 3 || is_digit(text->data[0]))
		return false;
	const char brief[] = { (char)(text->data[0] | ' '),
		(char)(text->data[1] | ' '), (char)(text->data[2] | ' ') };

	for (int i = 0; names[i] != NULL; i++) {
		if (memcmp(names[i], brief, sizeof(brief)) != 0)
			continue;
		*number = i + 1;
		if (text_take_word(text, names[i]))
			return true;
		if (!text_take_word(text, "sept"))
			*text = text_after(*text, sizeof(brief));
		text_take(text, ".");
		return true;
	}
	return false;
}

bool
take_month_name(struct text *text, int *month)
{
	return take_name(text, months, month);
}

bool
take_weekday_name(struct text *text, int *weekday)
{
	return take_name(text, weekdays, weekday);
}

bool
take_nanos(struct text *text, int *nanos)
{
	const size_t before = text->len;
	int digit;

	*nanos = 0;
	for (int unit = SECOND_NANOS / 10; take_digits(text, 1, 1, &digit);
	     unit /= 10)
		*nanos += digit * unit;
	return text->len < before;
}

bool
take_half_day(struct text *text, bool *pm)
{
	struct text rest = *text;

	take_spaces(&rest);
	*pm = text_take_word(&rest, "pm") || text_take_word(&rest, "p.m.");
	if (!*pm && !text_take_word(&rest, "am") &&
	    !text_take_word(&rest, "a.m."))
		return false;
	*text = rest;
	return true;
}

int
hour_of_day(int hour, bool pm)
{
	return hour < 1 || hour > 12 ? 99 : hour % 12 + 12 * pm;
}

bool
take_clock(struct text *text, struct date_fields *f)
{
	bool pm;

	f->grain = GRAIN_HOUR;
	if (take_digits(text, 6, 6, &f->hour)) {
		f->second = f->hour % 100;
		f->minute = f->hour / 100 % 100;
		f->hour /= 10000;
		f->grain = GRAIN_SECOND;
	} else if (!take_digits(text, 1, 2, &f->hour))
		return false;
	while (f->grain < GRAIN_SECOND && text_take(text, ":"))
		if (!take_digits(text, 2, 2,
			++f->grain == GRAIN_MINUTE ? &f->minute : &f->second))
			return false;
	if (f->grain == GRAIN_SECOND &&
	    (text_take(text, ".") || text_take(text, ","))) {
		f->grain = GRAIN_FRACTION;
		if (!take_nanos(text, &f->nanos))
			return false;
	}
	if (text->len == 0 || !take_half_day(text, &pm))
		return f->grain > GRAIN_HOUR;
	f->hour = hour_of_day(f->hour, pm);
	return true;
}

static bool
take_offset(struct text *text, int *offset)
{
	struct text rest = *text;
	const bool west = text_take(&rest, "-");
	int hours, minutes = 0;

	if ((!west && !text_take(&rest, "+")) ||
	    !take_digits(&rest, 2, 2, &hours))
		return false;
	const bool colon = text_take(&rest, ":");

	if ((!take_digits(&rest, 2, 2, &minutes) && colon) || hours > 23 ||
	    minutes > 59)
		return false;
	*offset = (west ? -1 : 1) * (hours * 60 + minutes);
	*text = rest;
	return true;
}

bool
take_zone(struct text *text, bool names, struct date_fields *f)
{
	struct text rest = *text;

	take_spaces(&rest);
	bool found = text_take_word(&rest, "z") ||
	    text_take_word(&rest, "utc") || text_take_word(&rest, "gmt");

	found |= take_offset(&rest, &f->offset);
	for (size_t i = 0; names && !found && i < LENGTH(zone_names); i++)
		if (text_take_word(&rest, zone_names[i].name)) {
			f->offset = zone_names[i].offset;
			found = true;
		}
	if (found)
		*text = rest;
	f->zoned |= found;
	return found;
}

static bool
find_week(const struct date_fields *f, int64_t *day)
{
	const int first_weekday = f->week_rule == WEEKS_FROM_SUNDAY ? 7 : 1;
	const int64_t new_year =
	    civil_to_days((struct civil){ f->civil.year, 1, 1 });
	const int64_t in_first_week =
	    new_year + (f->week_rule == WEEKS_ISO ? 3 : 6);
	const int64_t start = in_first_week + 7 * (int64_t)(f->week - 1) -
	    (weekday_of(in_first_week) - first_weekday + 7) % 7;

	*day = start +
	    (f->weekday == 0 ? 0 : (f->weekday - first_weekday + 7) % 7);
	if (f->week_rule == WEEKS_ISO)
		return civil_from_days(start + 3).year == f->civil.year;
	return civil_from_days(MAX(*day, new_year)).year == f->civil.year &&
	    *day + (f->weekday == 0 ? 6 : 0) >= new_year;
}

static bool
find_day(const struct date_fields *f, int64_t *day)
{
	if (f->week_rule != WEEKS_NONE)
		return find_week(f, day);
	if (!civil_is_valid(f->civil))
		return false;
	*day = civil_to_days(f->civil);
	return f->weekday == 0 || f->weekday == weekday_of(*day);
}

/* Only the last minute of a day, as it is written or in UTC, can have one. */
static bool
is_leap_second(const struct date_fields *f)
{
	const int next = f->hour * 60 + f->minute + 1;

	return f->second == 60 &&
	    (next == DAY_MINUTES || (next - f->offset) % DAY_MINUTES == 0);
}

bool
date_of_fields(const struct date_fields *f, struct date *date)
{
	const bool leap = is_leap_second(f);
	const int time = f->hour * 3600 + f->minute * 60 + f->second - leap;
	const bool zoned = f->zoned && f->grain >= GRAIN_HOUR;
	const int offset = zoned ? f->offset : 0;
	int64_t day;

	if (!find_day(f, &day) || f->minute > 59 || (f->second > 59 && !leap) ||
	    time + (f->nanos > 0) > DAY_SECONDS)
		return false;

	/* A leap second is squeezed into the end of the one before it. */
	*date = (struct date){ day * DAY_SECONDS + time - 60 * (int64_t)offset,
		leap ? SECOND_NANOS - 1 : f->nanos, (int16_t)offset,
		(uint8_t)(leap ? GRAIN_FRACTION : f->grain), zoned };
	return true;
}
