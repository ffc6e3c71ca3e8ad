#include "base/doubt.h"
#include "base/memory.h"
#include "cmd/drawdown/job.h"

static struct series {
	struct drawdown drawdown;
	struct instant latest;
} * all;
static size_t capacity;

static const char *
time_shown(struct instant time)
{
	static struct buffer shown;

	shown.len = 0;
	buffer_add_string(&shown, job.time.count > 0 ? "time " : "row ");
	instant_format(&shown, time);
	return buffer_string(&shown);
}

bool
fold_is_in_order(const struct point *point)
{
	return point->series >= capacity ||
	    all[point->series].drawdown.rows == 0 ||
	    instant_compare(point->time, all[point->series].latest) >= 0;
}

static void
warn_of_repeat(const struct point *point, const char *(*locate)(void))
{
	if (!has_doubted(DOUBT_REPEATED_TIME))
		doubt(DOUBT_REPEATED_TIME,
		    "%s%s repeats%s, so those rows count in input order",
		    locate(), time_shown(point->time),
		    series_shown(point->series));
}

void
fold(const struct point *point, const char *(*locate)(void))
{
	ENLARGE(all, capacity, point->series + 1);
	struct series *const series = &all[point->series];

	if (instant_compare(point->time, series->latest) == 0 &&
	    series->drawdown.rows > 0 && !job.input_order)
		warn_of_repeat(point, locate);
	series->latest = point->time;
	const enum step step =
	    drawdown_step(&series->drawdown, job.basis, point->value);

	if (step == STEP_UNDEFINED)
		die("%sat %s%s the peak so far is not above zero, so a fall has no percentage; "
		    "use --absolute",
		    locate(), time_shown(point->time),
		    series_shown(point->series));
	if (job.view->see != NULL)
		job.view->see(point, step, &series->drawdown);
}

void
fold_require_any(void)
{
	if (capacity == 0)
		die_no_figure("no row has a value");
}

const struct drawdown *
fold_result(size_t series)
{
	static const struct drawdown nothing;

	return series < capacity ? &all[series].drawdown : &nothing;
}
