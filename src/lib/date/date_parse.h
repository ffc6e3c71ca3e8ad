/*
 * The general date parser. It ignores outer spaces, and tries each
 * --date-format and then the built-in spellings. Any thread may parse, and
 * texts need no padding unless a comment says so.
 */
#ifndef WEIR_DATE_DATE_PARSE_H
#define WEIR_DATE_DATE_PARSE_H

#include "lib/date/date_fast.h"
#include "lib/date/date_pattern.h"

/* --date-order and --date-format, which are set before any thread starts. */
extern struct date_settings {
	enum date_order order;
	struct date_pattern *patterns;
	size_t pattern_count;
	bool keeps_numbers; /* --date-format=number */
} date_settings;

/* Adds a --date-format. The result is that of date_pattern_compile. */
const char *date_add_format(const char *format);

/* Whether some --date-format reads plain numbers, as epoch and %Y%m do. */
bool numbers_are_dates(void);

/*
 * Parses a date and applies --zone. `month_first` says how to read a text such
 * as 03/04/2025. *order_matters is set, even on failure, if the other order
 * might give a different result.
 */
bool date_parse(
    struct text text, bool month_first, struct date *date, bool *order_matters);

/* As date_parse, but does not apply --zone. */
bool date_parse_as_written(
    struct text text, bool month_first, struct date *date, bool *order_matters);

/*
 * The fast path of date_parse, for a padded cell. It refuses any date that
 * could be a number or that depends on the order.
 */
INLINE bool
date_parse_simple(struct text cell, struct date *date)
{
	if (cell.len < 10 || date_settings.pattern_count > 0 ||
	    !fast_date(cell, ORDER_UNSTATED, date))
		return false;
	*date = date_in_zone(*date);
	return true;
}

/* Whether date_parse accepts the text in at least one order. */
bool is_any_date(struct text text);

/*
 * Whether type inference should take the text for a date. The rarer spellings
 * do not count, because scripts rely on such columns being text.
 */
bool looks_like_date(struct text text);

/*
 * Whether a --date-format matches the text. The format applies to every column,
 * so a text that is also a number counts only if its year is plausible.
 */
bool matches_date_format(struct text text);

/* Whether the text would be a date under that --date-order. */
bool is_date_in_order(struct text text, enum date_order order);

/* Parses 21.04.30 or 21/04/30 as --date-order=ymd would, without --zone. */
bool date_parse_year_first(struct text text, struct date *date);

/*
 * Parses a time of day alone, such as 9:30, 15:00:01.5, 9:30 PM or 09:30+01:00.
 * The result is that time on 1970-01-01, without --zone.
 */
bool time_parse(struct text text, struct date *time);

/*
 * Puts a result of time_parse on `day`. A time with no offset is in --zone, or
 * else takes the day's offset.
 */
struct date date_join(struct date day, struct date time);

#endif
