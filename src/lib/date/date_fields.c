/* Matching date patterns, and checking the fields that they find. */

#include "lib/date/date_fields.h"
#include "lib/unicode/unicode.h"

#define DAY_MINUTES 1440

/* The values of the fields that a pattern does not mention. */
#define NO_FIELDS \
	((struct date_fields){ .civil = { 0, 1, 1 }, .grain = GRAIN_YEAR })

static const char *const months[] = { "january", "february", "march", "april",
	"may", "june", "july", "august", "september", "october", "november",
	"december", NULL };

static const char *const weekdays[] = { "monday", "tuesday", "wednesday",
	"thursday", "friday", "saturday", "sunday", NULL };

/* CST, CDT, IST and AST are left out: each is common for several offsets. */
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

/*
 * Each take_ function removes a field from the start of *text, and returns true
 * if the field was there.
 */
INLINE bool
take_digits(struct text *text, size_t min, size_t max, int *value)
{
	size_t len = 0;
	int sum = 0;

	for (; len < max && len < text->len && is_digit(text->data[len]); len++)
		sum = sum * 10 + (text->data[len] - '0');
	if (len < min)
		return false;
	*text = text_after(*text, len);
	*value = sum;
	return true;
}

INLINE bool
take_byte(struct text *text, char byte)
{
	if (text->len == 0 || text->data[0] != byte)
		return false;
	*text = text_after(*text, 1);
	return true;
}

static bool
take_spaces(struct text *text)
{
	const size_t before = text->len;

	while (take_space(text))
		continue;
	return text->len < before;
}

INLINE bool
take_short_year(struct text *text, int *year)
{
	if (!take_digits(text, 2, 2, year))
		return false;
	*year += *year < 69 ? 2000 : 1900; /* 1969 to 2068, as in strptime */
	return true;
}

/* A whole name, or its first three letters (or Sept) and an optional point. */
static bool
take_name(struct text *text, const char *const *names, int *number)
{
	if (text->len < 3 || is_digit(text->data[0]))
		return false;
	const char abbreviation[] = { (char)(text->data[0] | ' '),
		(char)(text->data[1] | ' '), (char)(text->data[2] | ' ') };

	for (int i = 0; names[i] != NULL; i++) {
		if (memcmp(names[i], abbreviation, sizeof(abbreviation)) != 0)
			continue;
		*number = i + 1;
		if (text_take_word(text, names[i]))
			return true;
		if (!text_take_word(text, "sept"))
			*text = text_after(*text, sizeof(abbreviation));
		text_take(text, ".");
		return true;
	}
	return false;
}

/* `sunday` is the digit that stands for Sunday, 0 or 7. */
static bool
take_weekday(struct text *text, int sunday, int *weekday)
{
	if (!take_digits(text, 1, 1, weekday) || *weekday > MAX(sunday, 6) ||
	    *weekday < MIN(sunday, 1))
		return false;
	if (*weekday == sunday)
		*weekday = 7;
	return true;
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

static bool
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

/* 9:30, 09:30:15.5, 9:30 PM, 9 PM, or ISO's 093015. */
static bool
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

/* Returns the letters that start the text, if they could be a zone's name. */
static struct text
abbreviation_at(struct text text)
{
	size_t len = 0;

	while (len < text.len && is_ascii_letter(text.data[len]))
		len++;
	text.len = len;
	return text_head(text,
	    len < 2 || len > 6 || text_is_word(text, "am") ||
		    text_is_word(text, "pm") ?
		0 :
		len);
}

/*
 * Finds what a name such as PST means at a time on the clock. The zone of
 * --zone has the first say, and zone_names the second.
 */
static bool
find_offset(struct text name, int64_t clock, int *offset)
{
	const enum abbreviation_fit fit =
	    zone_abbreviation(name, clock, offset);

	for (size_t i = 0;
	     fit != ABBREVIATION_IN_FORCE && i < LENGTH(zone_names); i++)
		if (text_is_word(name, zone_names[i].name)) {
			*offset = zone_names[i].offset;
			return true;
		}
	return fit != ABBREVIATION_UNKNOWN;
}

/* Z, UTC, +01:00 or GMT-0500; with `names`, also an abbreviation. */
static bool
take_zone(struct text *text, bool names, struct date_fields *f)
{
	struct text rest = *text;

	take_spaces(&rest);
	bool found = text_take_word(&rest, "z") ||
	    text_take_word(&rest, "utc") || text_take_word(&rest, "gmt");

	found |= take_offset(&rest, &f->offset);
	if (names && !found) {
		const struct text name = abbreviation_at(rest);

		if ((found = find_offset(name, 0, &f->offset)))
			f->abbreviation = name;
		rest = text_after(rest, name.len);
	}
	if (found)
		*text = rest;
	f->zoned |= found;
	return found;
}

/* Discards the name that follows an offset, as in -0600 CST or +0300 +03. */
static bool
skip_zone_name(struct text *text)
{
	struct text rest = *text;

	if (take_zone(text, true, &NO_FIELDS))
		return true;
	take_spaces(&rest);
	const size_t len = abbreviation_at(rest).len;

	if (len > 0)
		*text = text_after(rest, len);
	return len > 0;
}

/* A clock, any zone, and any RFC 2822 remark, as in 09:30 +0100 (CET). */
static bool
take_time(struct text *text, struct date_reading *r)
{
	if (!take_clock(text, &r->fields))
		return false;
	if (text->len == 0 || !take_zone(text, r->rare, &r->fields))
		return true;
	struct text remark = *text;

	if (r->rare && take_spaces(&remark) && text_take(&remark, "(") &&
	    text_take_end(&remark, ")"))
		text->len = 0;
	else if (r->rare && r->fields.abbreviation.len == 0 &&
	    text_starts(*text, " "))
		skip_zone_name(text);
	return true;
}

/* A time follows its day after a T, or after any comma and some spaces. */
static bool
take_time_after_day(struct text *text, struct date_reading *r)
{
	if (!take_byte(text, 'T') && !take_byte(text, 't')) {
		take_byte(text, ',');
		if (!take_spaces(text))
			return false;
	}
	return take_time(text, r);
}

static bool
take_unix_time(struct text *text, struct text *number)
{
	const char *const start = text->data;
	int digit;

	text_take(text, "-");
	while (take_digits(text, 1, 1, &digit))
		continue;
	*number = text_between(start, text->data);
	return number->len > 0;
}

/* Makes the date's grain at least as fine as `grain` if the field was found. */
INLINE bool
refine(struct date_fields *f, enum grain grain, bool found)
{
	if (found && f->grain < grain)
		f->grain = grain;
	return found;
}

INLINE bool
take_conversion(
    struct text *text, char letter, size_t min, struct date_reading *r)
{
	struct date_fields *const f = &r->fields;
	struct civil *const c = &f->civil;

	switch (letter) {
	case 'C':
		return take_digits(text, min, 2, &r->century);
	case 'Y':
		return take_digits(text, 4, 4, &c->year);
	case 'y':
		return take_short_year(text, &c->year);
	case 'K':
		return take_digits(text, 4, 4, &c->year) ||
		    take_short_year(text, &c->year);
	case 'J':
		return take_short_year(text, &c->year) && c->year % 100 > 31;
	case 'q':
		if (!(take_byte(text, 'Q') || take_byte(text, 'q')) ||
		    !take_digits(text, 1, 1, &c->month))
			return false;
		c->month = 3 * c->month - 2;
		return refine(f, GRAIN_QUARTER, true);
	case 'm':
	case 'o':
		f->swappable = letter == 'o';
		return refine(
		    f, GRAIN_MONTH, take_digits(text, min, 2, &c->month));
	case 'b':
		return refine(
		    f, GRAIN_MONTH, take_name(text, months, &c->month));
	case 'v':
		f->week_rule = WEEKS_ISO;
		return (take_byte(text, 'W') || take_byte(text, 'w')) &&
		    refine(f, GRAIN_WEEK, take_digits(text, 2, 2, &f->week));
	case 'U':
	case 'V':
	case 'W':
		f->week_rule = letter == 'V' ? WEEKS_ISO :
		    letter == 'W'            ? WEEKS_FROM_MONDAY :
					       WEEKS_FROM_SUNDAY;
		return refine(
		    f, GRAIN_WEEK, take_digits(text, min, 2, &f->week));
	case 'd':
		return refine(f, GRAIN_DAY, take_digits(text, min, 2, &c->day));
	case 'j':
		return refine(
		    f, GRAIN_DAY, take_digits(text, min, 3, &r->year_day));
	case 'a':
		return refine(
		    f, GRAIN_DAY, take_name(text, weekdays, &f->weekday));
	case 'u':
		return refine(f, GRAIN_DAY, take_weekday(text, 7, &f->weekday));
	case 'w':
		return refine(f, GRAIN_DAY, take_weekday(text, 0, &f->weekday));
	case 'H':
	case 'I':
		return refine(
		    f, GRAIN_HOUR, take_digits(text, min, 2, &f->hour));
	case 'M':
		return refine(
		    f, GRAIN_MINUTE, take_digits(text, min, 2, &f->minute));
	case 'S':
		return refine(
		    f, GRAIN_SECOND, take_digits(text, min, 2, &f->second));
	case 's':
		return refine(
		    f, GRAIN_SECOND, take_unix_time(text, &r->unix_time));
	case 'f':
		return refine(f, GRAIN_FRACTION, take_nanos(text, &f->nanos));
	case 'p':
		return take_half_day(text, &r->pm);
	case 'z':
		return take_zone(text, true, f);
	case 'Z':
		return f->zoned ? skip_zone_name(text) :
				  take_zone(text, true, f);
	case 'L':
		return take_time(text, r);
	case 'n':
		take_spaces(text);
		return true;
	default:
		return take_byte(text, '%'); /* %% */
	}
}

/* Matches the step at *pattern, and leaves *pattern on the step's last byte. */
INLINE bool
take_step(struct text *text, const char **pattern, struct date_reading *r)
{
	size_t min = 1;

	if (**pattern != '%')
		return **pattern == ' ' ? take_spaces(text) :
					  take_byte(text, **pattern);
	if (unlikely(is_digit(*++*pattern)))
		min = (size_t)(*(*pattern)++ - '0');
	return take_conversion(text, **pattern, min, r);
}

INLINE bool
matches(const char *pattern, struct text text, struct date_reading *r)
{
	r->fields = NO_FIELDS;
	for (; *pattern != '\0'; pattern++)
		if (!take_step(&text, &pattern, r))
			return false;
	return text.len == 0 ||
	    (r->time_may_follow && r->fields.grain == GRAIN_DAY &&
		take_time_after_day(&text, r) && text.len == 0);
}

bool
date_match(
    const char *const *patterns, struct text text, struct date_reading *r)
{
	for (; *patterns != NULL; patterns++)
		if (matches(*patterns, text, r))
			return true;
	return false;
}

/*
 * Finds the day from a week number and any weekday. Returns false if the year
 * has no such week or day. An ISO week belongs to the year of its Thursday.
 */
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

/* A weekday that is written beside a day of the month must agree with it. */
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

/* Only the last minute of a day, local or UTC, can have a leap second. */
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
	int offset = zoned ? f->offset : 0;
	int64_t day;

	if (!find_day(f, &day) || f->minute > 59 || (f->second > 59 && !leap) ||
	    time + (f->nanos > 0) > DAY_SECONDS)
		return false;

	if (zoned && zone_is_set && f->abbreviation.len > 0)
		find_offset(f->abbreviation, day * DAY_SECONDS + time, &offset);

	/* A leap second becomes the last nanosecond of the second before. */
	*date = (struct date){ day * DAY_SECONDS + time - 60 * (int64_t)offset,
		leap ? SECOND_NANOS - 1 : f->nanos, (int16_t)offset,
		(uint8_t)(leap ? GRAIN_FRACTION : f->grain), zoned };
	return true;
}
