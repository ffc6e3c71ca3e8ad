/*
 * The interpreter that matches a text against date patterns. It serves both the
 * built-in spellings and --date-format, and is private to this folder.
 *
 * A pattern is a strptime(3) format with only these conversions:
 *
 *   %C %Y %y %m %b %d %j %U %V %W %a %u %w %H %I %p %M %S %f %z %Z %s %n %%
 *
 * A digit after the % is the fewest digits that a number may have, as in %2m;
 * years always need all their digits. A space matches one or more spaces, and
 * %n matches zero or more. The built-in spellings have six more conversions,
 * which date_pattern_compile never emits:
 *
 *   %K  a year of four digits or two
 *   %J  a two-digit year that cannot be a day, so 32 to 99
 *   %o  a month that changes places with the day in a month-first column
 *   %q  a quarter, as in Q3 or q3
 *   %v  an ISO week, as in W05 or w05
 *   %L  a time of day, with an optional zone
 */
#ifndef WEIR_DATE_DATE_FIELDS_H
#define WEIR_DATE_DATE_FIELDS_H

#include "lib/date/date.h"

enum week_rule {
	WEEKS_NONE,
	WEEKS_ISO,         /* week 1 holds the year's first Thursday */
	WEEKS_FROM_MONDAY, /* week 1 starts on the year's first Monday */
	WEEKS_FROM_SUNDAY
};

struct date_fields {
	struct civil civil;
	int hour, minute, second, nanos;
	int offset;  /* minutes east of UTC */
	int weekday; /* Monday is 1; 0 if none is written */
	int week;    /* replaces the month and day, unless WEEKS_NONE */
	enum week_rule week_rule;
	enum grain grain;
	struct text abbreviation; /* if set, it gives the offset */
	bool zoned;
	bool swappable; /* %o matched, so the day and month may be swapped */
};

/* The caller sets the first two members, and date_match sets the rest. */
struct date_reading {
	bool rare; /* %L accepts zone names, and remarks such as (CET) */
	bool time_may_follow; /* after a pattern whose grain is a day */
	struct date_fields fields;

	/* %C, %j, %p and %s, which the caller must combine with `fields`. */
	int century, year_day;
	bool pm;
	struct text unix_time;
};

/*
 * Tries a NULL-terminated list of patterns in order, and returns true at the
 * first that matches the whole text. Only the shape is checked: 30/02 matches.
 */
bool date_match(
    const char *const *patterns, struct text text, struct date_reading *r);

/* Removes the digits of a fraction from *text; false if there are none. */
bool take_nanos(struct text *text, int *nanos);

/* Converts from the 12-hour clock. An invalid hour stays invalid. */
int hour_of_day(int hour, bool pm);

/* Gives the date as written, or returns false if there is no such date. */
bool date_of_fields(const struct date_fields *f, struct date *date);

#endif
