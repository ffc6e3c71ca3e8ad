/* Durations, periods and the clock, in UTC and in zones. */

#include "check.h"
#include "lib/date/clock.h"
#include "lib/date/date_parse.h"
#include "lib/date/duration.h"
#include "lib/date/period.h"

#define CHECK_DATE(date, wanted) check_date((date), (wanted), __LINE__)
#define CHECK_CUT(date, period, start, next) \
	check_cut((date), (period), (start), (next), __LINE__)

static void
check_date(struct date date, const char *wanted, int line)
{
	struct buffer got = { 0 };

	if (date.grain != GRAIN_MISSING)
		date_format_local(&got, date);
	check_text(&got, wanted, line);
}

static struct date
date_of(const char *spelled)
{
	struct date date = { 0 };
	bool order_matters;

	CHECK(date_parse(text_of(spelled), false, &date, &order_matters));
	return date;
}

static struct period
period_of(const char *spelled)
{
	struct period period = { 0 };

	CHECK(period_parse(text_of(spelled), &period));
	return period;
}

/* Missing if it is out of range. */
static struct date
shifted(const char *date, const char *shift)
{
	struct duration duration = { 0 };
	struct date sum = { 0 };

	CHECK(duration_parse(text_of(shift + 1), &duration));
	(shift[0] == '-' ? date_subtract : date_add)(
	    date_of(date), duration, &sum);
	return sum;
}

static struct date
relative(const char *spelled)
{
	struct date date = { 0 };

	relative_date_parse(text_of(spelled), &date);
	return date;
}

static struct date
joined(const char *day, const char *spelled)
{
	struct date time;

	return time_parse(text_of(spelled), &time) ?
	    date_join(date_of(day), time) :
	    (struct date){ 0 };
}

static void
check_cut(const char *date, const char *name, const char *start,
    const char *next, int line)
{
	const struct period period = period_of(name);
	const struct date cut = period_cut(date_of(date), period);

	check_date(cut, start, line);
	check_date(period_at(cut.seconds, period), start, line);
	check_date(period_next(cut, period), next, line);
}

static void
test_durations(void)
{
	static const char *const bad[] = { "", "d", "7", "7m", "-7d", "1.5h",
		"7 d", "7days", "1000000000000s" };
	struct duration duration;

	for (size_t i = 0; i < LENGTH(bad); i++)
		CHECK(!duration_parse(text_of(bad[i]), &duration));
	CHECK_DATE(shifted("2024-01-31", "+1mo"), "2024-02-29");
	CHECK_DATE(shifted("2024-02-29", "-1y"), "2023-02-28");
	CHECK_DATE(shifted("2024-03-31 10:00+02:00", "-13mo"),
	    "2023-02-28T10:00:00+02:00");
	CHECK_DATE(shifted("2024-12-25", "+1w"), "2025-01-01");
	CHECK_DATE(shifted("2024-12-25", "-90min"), "2024-12-24T22:30:00");
	CHECK_DATE(shifted("2024-11", "+2mo"), "2025-01");
	CHECK_DATE(shifted("2024-11", "+2d"), "2024-11-03");
	CHECK_DATE(shifted("2024-Q4", "+3mo"), "2025-Q1");
	CHECK_DATE(shifted("2024-Q4", "+1mo"), "2024-11");
	CHECK_DATE(shifted("9999-12-31", "+1d"), "");
	CHECK_DATE(shifted("0000-01-01", "-1s"), "");
	CHECK_DATE(shifted("2024-01-01", "+999999999999y"), "");
	CHECK_DATE(shifted("2024-01-01", "-999999999999w"), "");
}

static void
test_periods(void)
{
	static const char *const bad[] = { "", "7min", "0s", "1d", "48h",
		"days" };
	struct period period;

	for (size_t i = 0; i < LENGTH(bad); i++)
		CHECK(!period_parse(text_of(bad[i]), &period));
	CHECK_CUT("2025-03-03 09:34:59.9", "5min", "2025-03-03T09:30:00Z",
	    "2025-03-03T09:35:00Z");
	CHECK_CUT("1969-12-31 23:59:59", "minute", "1969-12-31T23:59:00Z",
	    "1970-01-01T00:00:00Z");
	CHECK_CUT("2025-03-03 00:10+05:30", "hour", "2025-03-02T18:00:00Z",
	    "2025-03-02T19:00:00Z");
	CHECK_CUT("2025-03-03 00:10+05:30", "day", "2025-03-03", "2025-03-04");
	CHECK_CUT("2025-01-05", "week", "2024-12-30", "2025-01-06");
	CHECK_CUT("2024-02-29", "month", "2024-02", "2024-03");
	CHECK_CUT("2024-12-31", "quarter", "2024-Q4", "2025-Q1");
	CHECK_CUT("2024-12-31", "year", "2024", "2025");
}

static void
test_clock(void)
{
	clock_set(date_of("2025-03-10T02:00+09:00"));
	CHECK_DATE(relative("now"), "2025-03-09T17:00:00Z");
	CHECK_DATE(relative("Today"), "2025-03-09");
	CHECK_DATE(relative("today-7d"), "2025-03-02");
	CHECK_DATE(relative("now + 2h"), "2025-03-09T19:00:00Z");
	CHECK_DATE(relative("today-7"), "");
	CHECK_DATE(relative("nowhere"), "");
	CHECK_DATE(joined("2025-01-02", "9:30"), "2025-01-02T09:30:00");
	CHECK_DATE(joined("2025-01-02", "15:00:01.5"), "2025-01-02T15:00:01.5");
	CHECK_DATE(joined("2025-01-02 00:00-05:00", "9:30 PM"),
	    "2025-01-02T21:30:00-05:00");
	CHECK_DATE(joined("2025-01-02", "9"), "");
	CHECK_DATE(joined("2025-01-02", "25:00"), "");
}

static void
test_zones(void)
{
	CHECK(!zone_set("Mars/Olympus") && !zone_set("America"));
	CHECK(zone_set("America/New_York"));
	CHECK_DATE(
	    shifted("2025-03-08 12:00", "+1d"), "2025-03-09T12:00:00-04:00");
	CHECK_DATE(
	    shifted("2025-03-08 12:00", "+24h"), "2025-03-09T13:00:00-04:00");
	CHECK_DATE(joined("2025-03-09", "9:30"), "2025-03-09T09:30:00-04:00");
	CHECK_CUT("2025-11-02 05:30Z", "hour", "2025-11-02T01:00:00-04:00",
	    "2025-11-02T01:00:00-05:00");
	CHECK_CUT("2025-03-09 04:00", "6h", "2025-03-09T00:00:00-05:00",
	    "2025-03-09T06:00:00-04:00");
	CHECK_CUT("2025-03-09 03:30", "2h", "2025-03-09T03:00:00-04:00",
	    "2025-03-09T04:00:00-04:00");
	CHECK(zone_set("Asia/Tokyo"));
	CHECK_DATE(relative("today"), "2025-03-10");
	CHECK_CUT("2024-12-31 15:00Z", "year", "2025", "2026");
	CHECK(zone_set("America/Sao_Paulo"));
	CHECK_CUT("2018-11-04 12:00", "day", "2018-11-04", "2018-11-05");
	CHECK(zone_set("Pacific/Apia"));
	CHECK_CUT("2011-12-30", "day", "2011-12-30", "2011-12-31");
}

/* Periods tile time, and a vector is cut as each of its dates would be. */
static void
test_tiling(const char *zone, const char *name)
{
	const struct period period = period_of(name);
	static struct date dates[20000], cuts[LENGTH(dates)];

	CHECK(zone_set(zone));
	for (size_t i = 0; i < LENGTH(dates); i++)
		dates[i] = cuts[i] =
		    date_at(1520000000 + (int64_t)i * 1207, GRAIN_SECOND);
	period_cut_all(cuts, LENGTH(cuts), period);
	for (size_t i = 0; i < LENGTH(dates); i++) {
		const struct date next = period_next(cuts[i], period);
		const struct date last =
		    date_at(next.seconds - 1, GRAIN_SECOND);

		CHECK(cuts[i].seconds == period_cut(dates[i], period).seconds);
		CHECK(cuts[i].seconds <= dates[i].seconds &&
		    dates[i].seconds < next.seconds);
		CHECK(period_cut(last, period).seconds == cuts[i].seconds);
		CHECK(period_cut(next, period).seconds == next.seconds);
	}
}

int
main(void)
{
	static const char *const zones[] = { "UTC", "Europe/London",
		"Australia/Lord_Howe", "America/Sao_Paulo" };
	static const char *const periods[] = { "20min", "45min", "hour", "2h",
		"24h", "day", "week", "month" };

	test_durations();
	test_periods();
	test_clock();
	test_zones();
	for (size_t i = 0; i < LENGTH(zones); i++)
		for (size_t j = 0; j < LENGTH(periods); j++)
			test_tiling(zones[i], periods[j]);
	return failures > 0;
}
