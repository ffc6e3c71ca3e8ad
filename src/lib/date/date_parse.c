/* The built-in spellings of a date, and the order in which to try them. */

#include "lib/date/date_parse.h"
#include "lib/base/memory.h"
#include "lib/date/date_fields.h"
#include "lib/unicode/unicode.h"

#define SHORTEST_SPELLING 6

/*
 * The built-in spellings, in the pattern language of date_fields.h. A time may
 * follow any spelling whose grain is a day.
 */
static const char *const common[] = { "%Y-%m-%d", "%d/%o/%K", "%d.%m.%K",
	"%Y/%m/%d", "%d-%o-%Y", "%Y.%m.%d", "%Y%2m%2d", "%d %b %K", "%d-%b-%K",
	"%d/%b/%K", "%d. %b %K", "%b %d, %K", "%b %d %K", "%b-%d-%Y",
	"%Y-%b-%d", "%Y-%2m", "%Y/%2m", "%b %Y", "%b-%Y", "%Y-%q", "%Y %q",
	"%Y%q", "%q %Y", NULL };

static const char *const rare[] = { "[%d/%b/%Y:%L]", "%d/%b/%Y:%L",
	"%a, %d %b %K", "%a %d %b %K", "%a, %b %d, %Y", "%a %b %d %Y",
	"%a %b %d %L %Y", "%a %d %b %L %Y", "%Y.%m.%d.", "%Y. %m. %d.",
	"%Y. %m. %d", "%Y年%m月%d日", "%Y年%m月", "%Y %b", "%Y-%b", "%b-%J",
	"%m/%Y", "%Ym%m", "%YM%m", "%Y-%v", "%Y-%v-%u", "%Y%v", "%Y%v%u",
	NULL };

/* These spellings need --date-order. */
static const char *const year_first[] = { "%y.%m.%d", "%y/%m/%d", "%y-%m-%d",
	NULL };
static const char *const year_last[] = { "%d-%o-%y", NULL };

struct date_settings date_settings;

const char *
date_add_format(const char *format)
{
	struct date_settings *const s = &date_settings;
	struct date_pattern pattern;

	if (text_is_word(text_of(format), "number")) {
		s->keeps_numbers = true;
		return NULL;
	}
	const char *const error = date_pattern_compile(&pattern, format);

	if (error != NULL)
		return error;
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

/* The first spelling that matches wins, even if there is no such day. */
static bool
match_built_in(struct text text, enum date_order order, struct date_reading *r)
{

	if (text.len < SHORTEST_SPELLING)
		return false;
	return (order == ORDER_YMD && date_match(year_first, text, r)) ||
	    date_match(common, text, r) ||
	    (r->rare && date_match(rare, text, r)) ||
	    (r->rare && (order == ORDER_DMY || order == ORDER_MDY) &&
		date_match(year_last, text, r));
}

static bool
date_in_order(struct date_fields *f, bool month_first, struct date *date)
{
	if (f->swappable && month_first)
		f->civil = (struct civil){ f->civil.year, f->civil.day,
			f->civil.month };
	return date_of_fields(f, date);
}

bool
date_parse_as_written(
    struct text text, bool month_first, struct date *date, bool *order_matters)
{
	enum pattern_fit best = PATTERN_MISMATCH;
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
	r.rare = r.time_may_follow = true;

	/* Under %d/%m/%Y, 01/13/2025 is an error, not a day of January. */
	if (!match_built_in(text, date_settings.order, &r) ||
	    (r.fields.swappable && best == PATTERN_NO_SUCH_DATE))
		return false;
	*order_matters =
	    r.fields.swappable && r.fields.civil.day != r.fields.civil.month;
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
looks_like_date(struct text text)
{
	struct date_reading r = { .time_may_follow = true };
	struct date date;

	return matches_date_format(text) ||
	    (match_built_in(trim_spaces(text), date_settings.order, &r) &&
		(date_in_order(&r.fields, false, &date) ||
		    date_in_order(&r.fields, true, &date)));
}

bool
matches_date_format(struct text text)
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
is_date_in_order(struct text text, enum date_order order)
{
	struct date_reading r = { .rare = true, .time_may_follow = true };
	struct date date;

	return match_built_in(trim_spaces(text), order, &r) &&
	    date_in_order(&r.fields, order == ORDER_MDY, &date);
}

bool
date_parse_year_first(struct text text, struct date *date)
{
	struct date_reading r = { .rare = true, .time_may_follow = true };

	return date_match(year_first, trim_spaces(text), &r) &&
	    date_of_fields(&r.fields, date);
}

bool
time_parse(struct text text, struct date *time)
{
	static const char *const time_alone[] = { "%L", NULL };
	struct date_reading r = { .rare = true };

	if (!date_match(time_alone, trim_spaces(text), &r))
		return false;
	r.fields.civil.year = 1970;
	return date_of_fields(&r.fields, time);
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
