/* The usual output: a row of metrics for each series. */

#include <math.h>

#include "base/memory.h"
#include "cmd/drawdown/job.h"

static bool wants_ulcer, wants_figure;
static double *squares; /* of every row's drawdown, by series */
static size_t capacity;

static void
start(void)
{
	const char *headings[MOST_PICKS];

	for (size_t m = 0; m < job.metrics.count; m++) {
		headings[m] = metric_names[job.metrics.items[m]];
		wants_ulcer |= job.metrics.items[m] == METRIC_ULCER;
		wants_figure |= job.metrics.items[m] != METRIC_ROWS;
	}
	start_report(headings, job.metrics.count, job.metrics.count == 1);
}

static void
see(const struct point *point, enum step step, const struct drawdown *drawdown)
{
	(void)step;
	if (wants_ulcer) {
		const double depth = drawdown_current(drawdown, job.basis);

		ENLARGE(squares, capacity, point->series + 1);
		squares[point->series] += depth * depth;
	}
}

static void
report_metric(size_t series, size_t metric)
{
	const struct drawdown *const drawdown = fold_result(series);

	if (metric == METRIC_ROWS)
		report_count(drawdown->rows);
	else if (drawdown->rows == 0)
		report_figure(NULL);
	else if (metric == METRIC_DRAWDOWN)
		report_depth(drawdown_worst(drawdown, job.basis));
	else if (metric == METRIC_CURRENT)
		report_depth(drawdown_current(drawdown, job.basis));
	else
		report_depth(sqrt(squares[series] / (double)drawdown->rows));
}

static void
conclude(void)
{
	if (wants_figure)
		fold_require_any();
	for (size_t rank = 0; rank < series_count(); rank++) {
		const size_t series = series_at_rank(rank);

		report_series(series);
		for (size_t m = 0; m < job.metrics.count; m++) {
			report_metric(series, job.metrics.items[m]);
			if (m == 0)
				report_judge();
		}
		report_row();
	}
}

const struct view figures_view = { start, see, conclude };
