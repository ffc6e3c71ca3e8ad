/* --episodes: the falls of each series, deepest first. */

#include <stdlib.h>

#include "base/memory.h"
#include "cmd/drawdown/job.h"
#include "stat/episode.h"

static struct episode *open; /* by series */
static size_t open_capacity;

static struct fall {
	size_t series;
	struct episode episode;
} * falls;
static size_t fall_count, fall_capacity;

static void
start(void)
{
	static const char *const headings[] = { "drawdown", "peak_time", "peak",
		"trough_time", "trough", "recovery_time", "fall_rows",
		"recovery_rows" };

	start_report(headings, LENGTH(headings), false);
}

static void
keep(size_t series, const struct episode *episode)
{
	ENLARGE(falls, fall_capacity, fall_count + 1);
	falls[fall_count++] = (struct fall){ series, *episode };
}

static void
see(const struct point *point, enum step step, const struct drawdown *drawdown)
{
	struct episode ended;

	ENLARGE(open, open_capacity, point->series + 1);
	if (episode_follow(&open[point->series], drawdown, job.basis, step,
		point->time, &ended))
		keep(point->series, &ended);
}

static int
compare_falls(const void *left, const void *right)
{
	const struct fall *const a = left, *const b = right;

	if (a->series != b->series)
		return ORDER(series_rank(a->series), series_rank(b->series));
	if (a->episode.depth != b->episode.depth)
		return ORDER(b->episode.depth, a->episode.depth);
	return ORDER(a->episode.peak.row, b->episode.peak.row);
}

static void
report_fall(const struct fall *fall)
{
	const struct episode *const e = &fall->episode;

	report_series(fall->series);
	report_depth(e->depth);
	report_judge();
	report_time(e->peak.time);
	format_real(report_value(), e->peak.level, '.');
	report_time(e->trough.time);
	format_real(report_value(), e->trough.level, '.');
	report_time(e->recovery.time);
	report_count(e->trough.row - e->peak.row);
	if (e->recovery.row > 0)
		report_count(e->recovery.row - e->trough.row);
	else
		report_figure(NULL);
	report_row();
}

static void
conclude(void)
{
	fold_require_any();
	for (size_t series = 0; series < series_count(); series++)
		if (fold_result(series)->falling)
			keep(series, &open[series]);
	if (fall_count > 0)
		qsort(falls, fall_count, sizeof(*falls), compare_falls);
	for (size_t i = 0, first = 0; i < fall_count; i++) {
		if (falls[i].series != falls[first].series)
			first = i;
		if (job.top == 0 || i - first < job.top)
			report_fall(&falls[i]);
	}
}

const struct view episodes_view = { start, see, conclude };
