/* The functions of dates. They use each date's local time, not UTC. */

#include "lib/date/clock.h"
#include "lib/date/date_parse.h"
#include "query/expr/builtins.h"
#include "query/expr/convert.h"

#define ALL_SECONDS (END_SECOND - FIRST_SECOND)
#define HOUR_SECONDS 3600

static struct value
fail_out_of_range(struct call *call)
{
	return call_fail(
	    call, "is outside the years 0 to 9999; correct the row");
}

static struct value
shifted(struct call *call, struct date date, struct duration duration)
{
	return date_add(date, duration, &date) ? value_of_date(date) :
						 fail_out_of_range(call);
}

struct value
each_shift(struct call *call, const struct value *v)
{
	return shifted(call, v->date, call->node->setting.duration);
}

/* Whole days keep the time of day. A fraction is rounded to seconds. */
struct value
add_days(struct call *call, struct date date, struct wide_decimal days)
{
	struct duration step = { .unit = DURATION_DAYS };

	if (whole_within(days, -ALL_SECONDS, ALL_SECONDS, &step.count))
		return shifted(call, date, step);
	const double seconds = round(wide_to_double(days) * DAY_SECONDS);

	if (fabs(seconds) > (double)ALL_SECONDS)
		return fail_out_of_range(call);
	return shifted(call, date,
	    (struct duration){ (int64_t)seconds, DURATION_SECONDS });
}

/* Dates with no time are whole days apart, even across daylight saving. */
struct value
days_between(struct date later, struct date earlier)
{
	const bool by_clock = zone_is_set && later.grain <= GRAIN_DAY &&
	    earlier.grain <= GRAIN_DAY;
	const int64_t seconds = by_clock ?
	    (date_day(later) - date_day(earlier)) * DAY_SECONDS :
	    later.seconds - earlier.seconds;

	if (later.nanos == earlier.nanos && seconds % DAY_SECONDS == 0)
		return value_of_wide(wide_exact(seconds / DAY_SECONDS, 0));
	return value_of_real(
	    wide_divide(wide_exact((int128)seconds * SECOND_NANOS +
				later.nanos - earlier.nanos,
			    9),
		wide_exact(DAY_SECONDS, 0)));
}

struct value
each_day_and_time(struct call *call, const struct value *v)
{
	struct date time;

	if (is_absent(call->frame, call->arguments[1], call->row))
		return NO_VALUE;
	if (!time_parse(v[1].text, &time))
		return call_fail(call,
		    "has \"%s\" where a time of day such as 9:30 is needed; correct the row",
		    SHOW(v[1].text));
	return value_of_date(date_join(v[0].date, time));
}

struct value
each_civil_date(struct call *call, const struct value *v)
{
	int64_t year, month, day;
	struct date date;

	if (!call_whole(call, v[0].number, 0, 9999, "a year", &year) ||
	    !call_whole(call, v[1].number, 1, 12, "a month", &month) ||
	    !call_whole(call, v[2].number, 1,
		days_in_month((int)year, (int)month), "a day of that month",
		&day))
		return NO_VALUE;
	date_of_civil((struct civil){ (int)year, (int)month, (int)day }, &date);
	return value_of_date(date);
}

struct value
each_today(struct call *call, const struct value *v)
{
	(void)call, (void)v;
	return value_of_date(clock_today());
}

struct value
each_now(struct call *call, const struct value *v)
{
	(void)call, (void)v;
	return value_of_date(clock_now());
}

struct value
each_date_field(struct call *call, const struct value *v)
{
	const int64_t day = date_day(v->date);
	const struct civil civil = civil_from_days(day);
	const int64_t fields[] = {
		[FIELD_YEAR] = civil.year,
		[FIELD_MONTH] = civil.month,
		[FIELD_DAY] = civil.day,
		[FIELD_WEEKDAY] = weekday_of(day),
		[FIELD_HOUR] =
		    (date_local(v->date) - day * DAY_SECONDS) / HOUR_SECONDS,
	};

	return value_of_wide(
	    wide_exact(fields[call->node->function->variant], 0));
}

struct value
each_period(struct call *call, const struct value *v)
{
	return value_of_date(period_cut(v->date, call->node->setting.period));
}

struct value
each_seconds(struct call *call, const struct value *v)
{
	int128 nanos;

	if (is_absent(call->frame, call->arguments[0], call->row))
		return NO_VALUE;
	if (!elapsed_parse(v->text, &nanos))
		return call_fail(call,
		    "has \"%s\" where h:mm or h:mm:ss is needed; correct the row",
		    SHOW(v->text));
	return value_of_wide(nanos % SECOND_NANOS == 0 ?
		wide_exact(nanos / SECOND_NANOS, 0) :
		wide_exact(nanos, 9));
}

/* Counts the Mondays to Fridays before a day, from an arbitrary Monday. */
static int64_t
workdays_before(struct date date)
{
	const int64_t day = date_day(date), into_week = weekday_of(day) - 1;

	return floor_divide(day - into_week, 7) * 5 + MIN(into_week, 5);
}

struct value
each_workdays(struct call *call, const struct value *v)
{
	(void)call;
	return value_of_wide(wide_exact(
	    workdays_before(v[1].date) - workdays_before(v[0].date), 0));
}
