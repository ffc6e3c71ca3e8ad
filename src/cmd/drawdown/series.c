/* --series: every row with its peak and drawdown. */

#include "cmd/drawdown/job.h"
#include "store/sorter.h"

/* Series are folded in the order of their arrival, so their rows must wait. */
static bool reordering;
static struct sorter waiting;

static void
start(void)
{
	static const char *const headings[] = { "time", "value", "peak",
		"drawdown" };

	start_report(headings, LENGTH(headings), false);
	reordering = !job.streaming &&
	    (job.groups.columns.count > 0 || job.values.count > 1);
	if (reordering)
		waiting.memory = job.memory /= 2;
}

static void
hold(size_t series, struct text row)
{
	static struct buffer record;

	record.len = 0;
	record_begin(&record);
	key_add_word(&record, series_rank(series));
	record_divide(&record, 0);
	buffer_add(&record, row);
	record_end(&record, 0);
	sorter_add(&waiting, buffer_text(&record));
}

static void
see(const struct point *point, enum step step, const struct drawdown *d)
{
	(void)step;
	report_series(point->series);
	report_time(point->time);
	format_real(report_value(), drawdown_level(d, job.basis, d->last), '.');
	format_real(report_value(), drawdown_level(d, job.basis, d->peak), '.');
	report_depth(drawdown_current(d, job.basis));
	report_judge();
	if (reordering)
		hold(point->series, report_take_row());
	else
		report_row();
}

static void
conclude(void)
{
	fold_require_any();
	for (const char *record; (record = sorter_next(&waiting)) != NULL;)
		report_write(record_payload(record));
}

const struct view series_view = { start, see, conclude };
