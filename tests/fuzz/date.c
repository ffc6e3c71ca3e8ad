/* Any bytes as a date: the fast reader and the calendar against plain ones. */

#include <time.h>

#include "harness.h"
#include "lib/date/date_parse.h"

static void
check_calendar(struct date date)
{
	const time_t local = date_local(date);
	const struct date day = date_cut(date, GRAIN_DAY);
	const struct civil civil = civil_from_days(day.seconds / DAY_SECONDS);
	const time_t monday = date_cut(date, GRAIN_WEEK).seconds;
	struct tm tm;

	REQUIRE(gmtime_r(&local, &tm) != NULL);
	REQUIRE(civil.year == tm.tm_year + 1900 &&
	    civil.month == tm.tm_mon + 1 && civil.day == tm.tm_mday);
	REQUIRE(gmtime_r(&monday, &tm) != NULL && tm.tm_wday == 1);
	REQUIRE(monday <= local && local - monday < 7 * DAY_SECONDS);
}

/* 24:00 on the last day of 9999 has a year too long to be read back. */
static void
check_round_trip(struct date date)
{
	struct buffer iso = { 0 };
	struct date again;
	bool order_matters;

	date_format_local(&iso, date);
	if (text_starts(buffer_text(&iso), "10000"))
		return;
	REQUIRE(date_parse(buffer_text(&iso), false, &again, &order_matters));
	REQUIRE(!order_matters && date_compare(date, again) == 0 &&
	    date.offset == again.offset);
}

void
fuzz(struct text input)
{
	struct date dates[2], fast;
	bool parsed[2], order_matters = false;

	for (size_t i = 0; i < 2; i++) {
		parsed[i] =
		    date_parse(input, i == 1, &dates[i], &order_matters);
		if (parsed[i]) {
			check_calendar(dates[i]);
			check_round_trip(dates[i]);
		}
	}
	if ((parsed[0] || parsed[1]) && !order_matters)
		REQUIRE(parsed[0] && parsed[1] &&
		    date_compare(dates[0], dates[1]) == 0);
	if (date_parse_simple(input, &fast))
		REQUIRE(parsed[0] && !order_matters &&
		    date_compare(fast, dates[0]) == 0 &&
		    fast.grain == dates[0].grain &&
		    fast.zoned == dates[0].zoned);
}
