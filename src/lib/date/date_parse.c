#include "lib/date/date_parse.h"
#include "lib/base/memory.h"
#include "lib/date/date_fields.h"
#include "lib/unicode/unicode.h"

#define MIN_SPELLING 6

/*
 * A spelling is made of these, and of lower-case text to match. A time may
 * follow any that ends with a day.
 *
 *   Y  a year       y  one that may have two digits     S  one that has
 *   M  a month      m  one with both its digits         N  its name
 *   D  a day        d  one with both its digits         Q  a quarter
 *   V  an ISO week  U  a weekday's number               E  its name
 *   T  a time and any zone      O  a two-digit year that cannot be a day
 *   A, B  the day and the month, in the column's order
 *
 * A space is any run of spaces, and \ makes the next letter plain.
 */
static const char *const common[] = { "Y-M-D", "A/B/y", "D.M.y", "Y/M/D",
	"A-B-Y", "Y.M.D", "Ymd", "D N y", "D-N-y", "D/N/y", "D. N y", "N D, y",
	"N D y", "N-D-Y", "Y-N-D", "Y-m", "Y/m", "N Y", "N-Y", "Y-qQ", "Y qQ",
	"YqQ", "qQ Y", NULL };

static const char *const rare[] = { "[D/N/Y:T]", "D/N/Y:T", "E, D N y",
	"E D N y", "E, N D, Y", "E N D Y", "E N D T Y", "E D N T Y", "Y.M.D.",
	"Y. M. D.", "Y. M. D", "Y年M月D日", "Y年M月", "Y N", "Y-N", "N-O",
	"M/Y", "Y\\mM", "Y-wV", "Y-wV-U", "YwV", "YwVU", NULL };

/* These need --date-order. */
static const char *const year_first[] = { "S.M.D", "S/M/D", "S-M-D", NULL };
static const char *const year_last[] = { "A-B-S", NULL };

struct date_settings date_settings;

const char *
date_add_format(const char *format)
{
	struct date_settings *const s = &date_settings;
	struct date_pattern pattern;
	const char *const fault = date_pattern_compile(&pattern, format);

	if (fault != NULL)
		return fault;
	s->patterns =
	    reallocate(s->patterns, s->pattern_count + 1, sizeof(pattern));
	s->patterns[s->pattern_count++] = pattern;
	return NULL;
}

bool
numbers_are_dates(void)
{
	for (size_t i = 0; i < date_settings.pattern_count; i++)
		if (date_pattern_is_numeric(&date_settings.patterns[i]))
			return true;
	return false;
}

struct date_reading {
	struct text text;
	struct date_fields fields;
	bool rare; /* spellings, and the names of zones */
};

/* With RFC 2822's remark, as in +0100 (CET). */
static bool
take_time(struct date_reading *r)
{
	if (!take_clock(&r->text, &r->fields))
		return false;
	if (r->text.len == 0 || !take_zone(&r->text, r->rare, &r->fields))
		return true;
	struct text remark = r->text;

	if (r->rare && take_spaces(&remark) && text_take(&remark, "(") &&
	    text_take_end(&remark, ")"))
		r->text.len = 0;
	return true;
}

INLINE bool
take_plain(struct text *text, char wanted)
{
	const bool letter = wanted >= 'a' && wanted <= 'z';

	if (text->len == 0 || (text->data[0] | (letter ? ' ' : 0)) != wanted)
		return false;
	*text = text_after(*text, 1);
	return true;
}

INLINE bool
take_part(struct date_reading *r, char part)
{
	struct text *const text = &r->text;
	struct date_fields *const f = &r->fields;
	struct civil *const c = &f->civil;

	switch (part) {
	case 'Y':
		return take_digits(text, 4, 4, &c->year);
	case 'y':
		return take_digits(text, 4, 4, &c->year) ||
		    take_short_year(text, &c->year);
	case 'S':
		return take_short_year(text, &c->year);
	case 'O':
		return take_short_year(text, &c->year) && c->year % 100 > 31;
	case 'B':
	case 'M':
	case 'm':
		f->ordered = part == 'B';
		return take_digits(text, part == 'm' ? 2 : 1, 2, &c->month);
	case 'N':
		return take_month_name(text, &c->month);
	case 'A':
	case 'D':
	case 'd':
		f->grain = GRAIN_DAY;
		return take_digits(text, part == 'd' ? 2 : 1, 2, &c->day);
	case 'Q':
		f->grain = GRAIN_QUARTER;
		if (!take_digits(text, 1, 1, &c->month))
			return false;
		c->month = 3 * c->month - 2;
		return true;
	case 'V':
		f->grain = GRAIN_WEEK;
		f->week_rule = WEEKS_ISO;
		return take_digits(text, 2, 2, &f->week);
	case 'U':
		f->grain = GRAIN_DAY;
		return take_digits(text, 1, 1, &f->weekday) &&
		    f->weekday >= 1 && f->weekday <= 7;
	case 'E':
		return take_weekday_name(text, &f->weekday);
	case 'T':
		return take_time(r);
	case ' ':
		return take_spaces(text);
	default:
		return take_plain(text, part);
	}
}

static bool
take_time_of_day(struct date_reading *r)
{
	if (!take_plain(&r->text, 't')) {
		take_plain(&r->text, ',');
		if (!take_spaces(&r->text))
			return false;
	}
	return take_time(r);
}

INLINE bool
fits(const char *spelling, struct text text, struct date_reading *r)
{
	r->text = text;
	r->fields = NO_FIELDS;
	r->fields.grain = GRAIN_MONTH;
	for (; *spelling != '\0'; spelling++)
		if (*spelling == '\\' ? !take_plain(&r->text, *++spelling) :
					!take_part(r, *spelling))
			return false;
	return r->text.len == 0 ||
	    (r->fields.grain == GRAIN_DAY && take_time_of_day(r) &&
		r->text.len == 0);
}

static bool
fits_any(const char *const *spellings, struct text text, struct date_reading *r)
{
	for (; *spellings != NULL; spellings++)
		if (fits(*spellings, text, r))
			return true;
	return false;
}

/* The first spelling that fits decides, whether or not there is such a day. */
static bool
read_fields(struct text text, struct date_reading *r)
{
	const enum date_order order = date_settings.order;

	if (text.len < MIN_SPELLING)
		return false;
	return (order == ORDER_YMD && fits_any(year_first, text, r)) ||
	    fits_any(common, text, r) || (r->rare && fits_any(rare, text, r)) ||
	    (r->rare && (order == ORDER_DMY || order == ORDER_MDY) &&
		fits_any(year_last, text, r));
}

static bool
date_in_order(struct date_fields *f, bool month_first, struct date *date)
{
	if (f->ordered && month_first)
		f->civil = (struct civil){ f->civil.year, f->civil.day,
			f->civil.month };
	return date_of_fields(f, date);
}

bool
date_parse_as_written(
    struct text text, bool month_first, struct date *date, bool *order_matters)
{
	enum pattern_fit best = PATTERN_UNLIKE;
	struct date_reading r;

	text = trim_spaces(text);
	*order_matters = false;
	for (size_t i = 0; i < date_settings.pattern_count; i++) {
		const enum pattern_fit fit =
		    date_pattern_read(&date_settings.patterns[i], text, date);

		if (fit == PATTERN_DATE)
			return true;
		best = MAX(best, fit);
	}
	r.rare = true;

	/* Under %d/%m/%Y, 01/13/2025 is a fault, and not a day of January. */
	if (!read_fields(text, &r) ||
	    (r.fields.ordered && best == PATTERN_NO_SUCH_DATE))
		return false;
	*order_matters =
	    r.fields.ordered && r.fields.civil.day != r.fields.civil.month;
	return date_in_order(&r.fields, month_first, date);
}

bool
date_parse(
    struct text text, bool month_first, struct date *date, bool *order_matters)
{
	if (!date_parse_as_written(text, month_first, date, order_matters))
		return false;
	*date = date_in_zone(*date);
	return true;
}

bool
is_any_date(struct text text)
{
	struct date date;
	bool order_matters;

	return date_parse_as_written(text, false, &date, &order_matters) ||
	    (order_matters &&
		date_parse_as_written(text, true, &date, &order_matters));
}

bool
is_date(struct text text)
{
	struct date_reading r = { .rare = false };
	struct date date;

	return is_stated_date(text) ||
	    (read_fields(trim_spaces(text), &r) &&
		(date_in_order(&r.fields, false, &date) ||
		    date_in_order(&r.fields, true, &date)));
}

bool
is_stated_date(struct text text)
{
	struct numeral numeral;
	struct date date;

	for (size_t i = 0; i < date_settings.pattern_count; i++) {
		const struct date_pattern *const pattern =
		    &date_settings.patterns[i];

		text = trim_spaces(text);
		if (date_pattern_read(pattern, text, &date) != PATTERN_DATE)
			continue;
		const int year = civil_from_days(date_day(date)).year;

		if (pattern->read_count != NULL)
			return year >= 1980 && year < 2100;
		return (year >= 1700 && year < 2200) ||
		    !numeral_parse_plain(text, &numeral);
	}
	return false;
}

bool
date_parse_year_first(struct text text, struct date *date)
{
	struct date_reading r = { .rare = true };

	return fits_any(year_first, trim_spaces(text), &r) &&
	    date_of_fields(&r.fields, date);
}

bool
time_parse(struct text text, struct date *time)
{
	struct date_reading r = { trim_spaces(text), { { 1970, 1, 1 } }, true };

	return take_time(&r) && r.text.len == 0 &&
	    date_of_fields(&r.fields, time);
}

struct date
date_join(struct date day, struct date time)
{
	if (!time.zoned && !zone_is_set) {
		time.zoned = day.zoned;
		time.offset = day.offset;
		time.seconds -= 60 * (int64_t)day.offset;
	}
	time.seconds += date_day(day) * DAY_SECONDS;
	return date_in_zone(time);
}
