#include "value/date_parse.h"
#include "value/unicode.h"

/*
 * Y is a year, y one that may have two digits, M a month, N its name, D a day,
 * Q a quarter, and A and B the day and month in the column's order. Lower-case
 * m and d need both their digits. A space is any run of spaces.
 */
static const char *const spellings[] = { "Y-M-D", "A/B/y", "D.M.y", "Y/M/D",
	"A-B-Y", "Y.M.D", "Ymd", "D N y", "D-N-y", "D/N/y", "D. N y", "N D, y",
	"N D y", "N-D-Y", "Y-N-D", "Y-m", "Y/m", "N Y", "N-Y", "Y-qQ", "Y qQ",
	"YqQ", "qQ Y" };

static const char *const months[] = { "january", "february", "march", "april",
	"may", "june", "july", "august", "september", "october", "november",
	"december" };

struct fields {
	struct civil civil;
	enum grain grain;
	bool ordered; /* the spelling has A and B */
};

static bool
take_field(struct text *text, size_t least, size_t most, int *value)
{
	size_t len = 0;

	*value = 0;
	for (; len < most && len < text->len && is_digit(text->data[len]);
	     len++)
		*value = *value * 10 + (text->data[len] - '0');
	if (len >= least)
		*text = text_after(*text, len);
	return len >= least;
}

static bool
take_spaces(struct text *text)
{
	const size_t before = text->len;

	while (take_space(text))
		continue;
	return text->len < before;
}

static bool
take_month_name(struct text *text, int *month)
{
	if (text->len < 3 || is_digit(text->data[0]))
		return false;
	for (size_t i = 0; i < LENGTH(months); i++) {
		const char brief[] = { months[i][0], months[i][1], months[i][2],
			'\0' };

		*month = (int)i + 1;
		if (text_take_word(text, months[i]))
			return true;
		if ((*month == 9 && text_take_word(text, "sept")) ||
		    text_take_word(text, brief)) {
			text_take(text, ".");
			return true;
		}
	}
	return false;
}

static bool
take_year(struct text *text, int *year)
{
	if (take_field(text, 4, 4, year))
		return true;
	if (!take_field(text, 2, 2, year))
		return false;
	*year += *year < 69 ? 2000 : 1900; /* as strptime has it */
	return true;
}

static bool
take_part(struct text *text, char part, struct fields *fields)
{
	struct civil *const c = &fields->civil;

	switch (part) {
	case 'Y':
		return take_field(text, 4, 4, &c->year);
	case 'y':
		return take_year(text, &c->year);
	case 'B':
	case 'M':
	case 'm':
		fields->ordered = part == 'B';
		return take_field(text, part == 'm' ? 2 : 1, 2, &c->month);
	case 'N':
		return take_month_name(text, &c->month);
	case 'A':
	case 'D':
	case 'd':
		fields->grain = GRAIN_DAY;
		return take_field(text, part == 'd' ? 2 : 1, 2, &c->day);
	case 'Q':
		fields->grain = GRAIN_QUARTER;
		if (!take_field(text, 1, 1, &c->month))
			return false;
		c->month = 3 * c->month - 2;
		return true;
	case ' ':
		return take_spaces(text);
	default:
		return text_take_word(text, (const char[]){ part, '\0' });
	}
}

static bool
take_fraction(struct text *text, struct date *date)
{
	int digit;

	if (!text_take(text, ".") && !text_take(text, ","))
		return true;
	for (int unit = SECOND_NANOS / 10; take_field(text, 1, 1, &digit);
	     unit /= 10) {
		date->nanos += digit * unit;
		date->grain = GRAIN_FRACTION;
	}
	return date->grain == GRAIN_FRACTION;
}

static bool
take_half_day(struct text *text, int *hour)
{
	take_spaces(text);
	const bool pm =
	    text_take_word(text, "pm") || text_take_word(text, "p.m.");

	if (!pm && !text_take_word(text, "am") && !text_take_word(text, "a.m."))
		return false;
	*hour = *hour < 1 || *hour > 12 ? 99 : *hour % 12 + 12 * pm;
	return true;
}

/* 9:30, 09:30:15.5, 9:30 PM, 9 PM, or ISO's 093015. */
static bool
take_clock(struct text *text, struct date *date)
{
	int hour, minute = 0, second = 0;

	date->grain = GRAIN_HOUR;
	if (take_field(text, 6, 6, &hour)) {
		second = hour % 100;
		minute = hour / 100 % 100;
		hour /= 10000;
		date->grain = GRAIN_SECOND;
	} else if (!take_field(text, 1, 2, &hour))
		return false;
	while (date->grain < GRAIN_SECOND && text_take(text, ":"))
		if (!take_field(text, 2, 2,
			++date->grain == GRAIN_MINUTE ? &minute : &second))
			return false;
	if (date->grain == GRAIN_SECOND && !take_fraction(text, date))
		return false;
	if (!take_half_day(text, &hour) && date->grain == GRAIN_HOUR)
		return false;
	date->seconds = hour * 3600 + minute * 60 + second;
	return minute < 60 && second <= 60 &&
	    (hour < 24 || (date->seconds == DAY_SECONDS && date->nanos == 0));
}

static bool
take_zone(struct text *text, struct date *date)
{
	int hours, minutes = 0;

	take_spaces(text);
	date->zoned = text_take_word(text, "z") ||
	    text_take_word(text, "utc") || text_take_word(text, "gmt");
	const bool west = text_take(text, "-");

	if (!west && !text_take(text, "+"))
		return true;
	if (!take_field(text, 2, 2, &hours) ||
	    ((text_take(text, ":") || text->len > 0) &&
		!take_field(text, 2, 2, &minutes)))
		return false;
	date->zoned = true;
	date->offset = (int16_t)((west ? -1 : 1) * (hours * 60 + minutes));
	return hours < 24 && minutes < 60;
}

bool
time_parse(struct text text, struct date *time)
{
	*time = (struct date){ 0 };
	text = trim_spaces(text);
	return take_clock(&text, time) && take_zone(&text, time) &&
	    text.len == 0;
}

struct date
date_join(struct date day, struct date time)
{
	if (!time.zoned && !zone_is_set) {
		time.zoned = day.zoned;
		time.offset = day.offset;
	}
	time.seconds += date_day(day) * DAY_SECONDS - 60 * (int64_t)time.offset;
	return date_in_zone(time);
}

static bool
parse_time(struct text text, struct date *date)
{
	if (!text_take_word(&text, "t")) {
		text_take(&text, ",");
		if (!take_spaces(&text))
			return false;
	}
	return take_clock(&text, date) && take_zone(&text, date) &&
	    text.len == 0;
}

static bool
parse_as(const char *spelling, struct text text, struct fields *fields,
    struct date *date)
{
	*fields = (struct fields){ .civil.day = 1, .grain = GRAIN_MONTH };
	for (; *spelling != '\0'; spelling++)
		if (!take_part(&text, *spelling, fields))
			return false;
	*date = (struct date){ .grain = (uint8_t)fields->grain };
	return text.len == 0 ||
	    (fields->grain == GRAIN_DAY && parse_time(text, date));
}

bool
date_parse(
    struct text text, bool month_first, struct date *date, bool *order_matters)
{
	struct fields fields;
	size_t i = 0;

	text = trim_spaces(text);
	if (text.len < 6)
		return false;
	while (!parse_as(spellings[i], text, &fields, date))
		if (++i == LENGTH(spellings))
			return false;
	struct civil c = fields.civil;

	*order_matters = fields.ordered && c.day != c.month;
	if (fields.ordered && month_first)
		c = (struct civil){ c.year, c.day, c.month };
	if (!civil_is_valid(c))
		return false;
	date->seconds += (int64_t)civil_to_days(c) * DAY_SECONDS -
	    60 * (int64_t)date->offset;
	*date = date_in_zone(*date);
	return true;
}

bool
is_date(struct text text)
{
	struct date date;
	bool order_matters;

	return date_parse(text, false, &date, &order_matters) ||
	    date_parse(text, true, &date, &order_matters);
}
