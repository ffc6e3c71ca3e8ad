/* Chooses ticks for dates. They are round on the clock of --zone, or of UTC. */

#include <stdio.h>

#include "lib/date/date.h"
#include "plot/scale.h"

#define MONDAY (4L * DAY_SECONDS) /* the first in 1970 */

static const struct date_step {
	enum grain grain; /* of the labels */
	int64_t count;    /* of seconds, or from GRAIN_MONTH up, of months */
} steps[] = {
	{ GRAIN_SECOND, 1 },
	{ GRAIN_SECOND, 2 },
	{ GRAIN_SECOND, 5 },
	{ GRAIN_SECOND, 10 },
	{ GRAIN_SECOND, 15 },
	{ GRAIN_SECOND, 30 },
	{ GRAIN_MINUTE, 60 },
	{ GRAIN_MINUTE, 120 },
	{ GRAIN_MINUTE, 300 },
	{ GRAIN_MINUTE, 600 },
	{ GRAIN_MINUTE, 900 },
	{ GRAIN_MINUTE, 1800 },
	{ GRAIN_HOUR, 3600 },
	{ GRAIN_HOUR, 7200 },
	{ GRAIN_HOUR, 10800 },
	{ GRAIN_HOUR, 21600 },
	{ GRAIN_HOUR, 43200 },
	{ GRAIN_DAY, DAY_SECONDS },
	{ GRAIN_DAY, 2L * DAY_SECONDS },
	{ GRAIN_WEEK, 7L * DAY_SECONDS },
	{ GRAIN_WEEK, 14L * DAY_SECONDS },
	{ GRAIN_MONTH, 1 },
	{ GRAIN_MONTH, 2 },
	{ GRAIN_QUARTER, 3 },
	{ GRAIN_QUARTER, 6 },
	{ GRAIN_YEAR, 12 },
	{ GRAIN_YEAR, 24 },
	{ GRAIN_YEAR, 60 },
	{ GRAIN_YEAR, 120 },
	{ GRAIN_YEAR, 240 },
	{ GRAIN_YEAR, 600 },
	{ GRAIN_YEAR, 1200 },
	{ GRAIN_YEAR, 2400 },
	{ GRAIN_YEAR, 6000 },
	{ GRAIN_YEAR, 24000 },
	{ GRAIN_YEAR, 60000 },
};

/*
 * Returns the clock at the n'th round time after the one at or before `from`.
 */
static int64_t
round_clock(struct date_step step, int64_t from, int64_t n)
{
	if (step.grain > GRAIN_MONTH)
		return (floor_divide(from - MONDAY, step.count) + n) *
		    step.count +
		    MONDAY;
	const struct civil day =
	    civil_from_days(floor_divide(from, DAY_SECONDS));
	const int64_t month =
	    ((day.year * 12L + day.month - 1) / step.count + n) * step.count;

	return (int64_t)DAY_SECONDS *
	    civil_to_days(
		(struct civil){ (int)(month / 12), (int)(month % 12) + 1, 1 });
}

/* A midnight among times of day is labelled with its day. */
static void
label_tick(
    struct tick *tick, int64_t clock, enum grain grain, unsigned data_grain)
{
	const int64_t day = floor_divide(clock, DAY_SECONDS);
	const int second = (int)(clock - day * DAY_SECONDS);
	const struct civil c = civil_from_days(day);
	char *const label = tick->label;
	const size_t size = sizeof(tick->label);

	if (grain == GRAIN_YEAR)
		snprintf(label, size, "%04d", c.year);
	else if (data_grain == GRAIN_QUARTER)
		snprintf(label, size, "%04d-Q%d", c.year, (c.month + 2) / 3);
	else if (grain <= GRAIN_MONTH)
		snprintf(label, size, "%04d-%02d", c.year, c.month);
	else if (second == 0)
		snprintf(label, size, "%04d-%02d-%02d", c.year, c.month, c.day);
	else if (grain < GRAIN_SECOND)
		snprintf(
		    label, size, "%02d:%02d", second / 3600, second / 60 % 60);
	else
		snprintf(label, size, "%02d:%02d:%02d", second / 3600,
		    second / 60 % 60, second % 60);
}

bool
scale_tick_dates(struct axis_scale *s, size_t step, unsigned grain)
{
	const int64_t from = date_local(
	    date_at((int64_t)MAX(s->low, (double)FIRST_SECOND), GRAIN_SECOND));

	s->count = 0;
	if (step == LENGTH(steps))
		return false;
	for (int64_t n = 0; steps[step].grain <= grain; n++) {
		const int64_t clock = round_clock(steps[step], from, n);

		if (clock >= END_SECOND)
			break;
		const double at =
		    (double)date_of_clock(clock, GRAIN_SECOND).seconds;

		if (at > s->high)
			break;
		if (n == MAX_TICKS) {
			s->count = 0;
			break;
		}
		/* An hour that the clocks skipped falls on the next one. */
		if (at < s->low)
			continue;
		s->count -= s->count > 0 && s->ticks[s->count - 1].at >= at;
		s->ticks[s->count].at = at;
		label_tick(
		    &s->ticks[s->count++], clock, steps[step].grain, grain);
	}
	return true;
}
