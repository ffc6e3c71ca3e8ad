/* --plot: gathers a series of any length into a chart of fixed size. */

#include "cmd/drawdown/chart.h"
#include "cmd/drawdown/job.h"

static struct chart chart;
static struct episode open;

static void
start(void)
{
	static const char *const headings[] = { "drawdown" };

	output_is_for_eyes();
	job.values.plural = false;
	start_report(headings, LENGTH(headings), true);
	chart.rows_each = 1;
}

static struct stretch
join(struct stretch a, struct stretch b)
{
	return (struct stretch){ a.time, b.last, MIN(a.low, b.low),
		MAX(a.high, b.high), b.last_depth, MAX(a.deepest, b.deepest) };
}

static void
see(const struct point *point, enum step step, const struct drawdown *d)
{
	const double level =
	    finite_or_die(drawdown_level(d, job.basis, d->last));
	const double depth = finite_or_die(drawdown_current(d, job.basis));
	const struct stretch row = { point->time, level, level, level, depth,
		depth };
	struct episode ended;

	if (episode_follow(&open, d, job.basis, step, point->time, &ended) &&
	    ended.depth > chart.worst.depth)
		chart.worst = ended;
	chart.last_time = point->time;
	if (chart.rows++ % chart.rows_each != 0) {
		chart.stretches[chart.count - 1] =
		    join(chart.stretches[chart.count - 1], row);
		return;
	}
	if (chart.count == MOST_STRETCHES) {
		chart.count /= 2;
		chart.rows_each *= 2;
		for (size_t i = 0; i < chart.count; i++)
			chart.stretches[i] = join(
			    chart.stretches[2 * i], chart.stretches[2 * i + 1]);
	}
	chart.stretches[chart.count++] = row;
}

static void
conclude(void)
{
	struct buffer out = { 0 };

	fold_require_any();
	if (open.depth > chart.worst.depth)
		chart.worst = open;
	report_depth(chart.worst.depth);
	report_judge();
	if (report_take_row().len > 0)
		draw_chart(&out, &chart);
	report_write(buffer_text(&out));
	buffer_free(&out);
}

const struct view plot_view = { start, see, conclude };
