/* The spellings of a date. */
#ifndef WEIR_DATE_DATE_PARSE_H
#define WEIR_DATE_DATE_PARSE_H

#include "lib/date/date_fast.h"
#include "lib/date/date_pattern.h"

/* What the options say. It is set before any thread starts. */
extern struct date_settings {
	enum date_order order;
	struct date_pattern *patterns;
	size_t pattern_count;
} date_settings;

/* For --date-format. Returns NULL, or else what is wrong and what to write. */
const char *date_add_format(const char *);

/* Whether some --date-format reads plain numbers, as epoch and %Y%m do. */
bool numbers_are_dates(void);

/* Sets `order_matters` if the other order gives another date, or none. */
bool date_parse(
    struct text, bool month_first, struct date *, bool *order_matters);

/* The same, but for date_in_zone. */
bool date_parse_as_written(
    struct text, bool month_first, struct date *, bool *order_matters);

/* The fast way for a padded date that is no number and needs no order. */
INLINE bool
date_parse_simple(struct text cell, struct date *date)
{
	if (cell.len < 10 || date_settings.pattern_count > 0 ||
	    !fast_date(cell, ORDER_UNSTATED, date))
		return false;
	*date = date_in_zone(*date);
	return true;
}

/* Whether date_parse reads it in either order. */
bool is_any_date(struct text);

/*
 * Whether to guess that it is a date. The rarer spellings do not count: scripts
 * rely on columns of them being text.
 */
bool is_date(struct text);

/*
 * Whether --date-format makes it a date, though it may be a number too. Other
 * columns hold numbers, so one counts only if it comes to a likely year.
 */
bool is_stated_date(struct text);

/* Reads 21.04.30 or 21/04/30 as --date-order=ymd would, as it is written. */
bool date_parse_year_first(struct text, struct date *);

/*
 * A time of day alone: 9:30, 15:00:01.5, 9:30 PM or 09:30+01:00. It is as
 * written on the first day of 1970.
 */
bool time_parse(struct text, struct date *time);

/* That time on the date's day. If it has no offset, it takes the date's. */
struct date date_join(struct date day, struct date time);

#endif
