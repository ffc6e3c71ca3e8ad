/*
 * --plot gathers a series of any length into a chart of fixed size. For text,
 * neighbouring stretches of rows are joined in pairs whenever the chart is
 * full. SVG is drawn from two outlines, as csvplot's lines are.
 */

#include "cmd/drawdown/drawdown.h"
#include "lib/number/format.h"
#include "plot/falls.h"

static struct falls chart = { .rows_each = 1 };
static struct outline levels, depths;
static struct episode open;

static struct stretch
join(struct stretch a, struct stretch b)
{
	return (struct stretch){ a.time, b.last, MIN(a.low, b.low),
		MAX(a.high, b.high), b.last_depth, MAX(a.deepest, b.deepest) };
}

static void
add_stretch(struct stretch row)
{
	struct stretch *const all = chart.stretches;

	if (chart.rows++ % chart.rows_each != 0) {
		all[chart.count - 1] = join(all[chart.count - 1], row);
		return;
	}
	if (chart.count == MAX_STRETCHES) {
		chart.count /= 2;
		chart.rows_each *= 2;
		for (size_t i = 0; i < chart.count; i++)
			all[i] = join(all[2 * i], all[2 * i + 1]);
	}
	all[chart.count++] = row;
}

static void
add(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct number *const values = vector_numbers(in->vectors[0]);
	const struct instant *const times = vector_instants(in->vectors[1]);
	struct drawdown *const d = instance->states;
	enum drawdown_move step;
	struct episode ended;

	for (size_t i = 0; i < in->count && add_point(d, in, values, i, &step);
	     i++) {
		const double level =
		    finite_or_die(drawdown_level(d, &job.basis, d->last));
		const double depth =
		    finite_or_die(drawdown_current(d, &job.basis));

		if (job.log && level <= 0) {
			timeline_refuse(in->timeline, in->points, i,
			    "the level is not above zero, so --log cannot draw it");
			return;
		}
		if (episode_follow(
			&open, d, &job.basis, step, times[i], &ended) &&
		    ended.depth > chart.worst.depth)
			chart.worst = ended;
		chart.last_time = times[i];
		add_stretch((struct stretch){
		    times[i], level, level, level, depth, depth });
		if (job.style.svg) {
			outline_add(&levels, times[i], level);
			outline_add(&depths, times[i], -depth);
		}
	}
}

static void
reset(struct accumulator_instance *instance)
{
	(void)instance;
	open = chart.worst = (struct episode){ 0 };
	chart.rows = chart.count = 0;
	chart.rows_each = 1;
	outline_clear(&levels);
	outline_clear(&depths);
}

static void
start(void)
{
	static const struct accumulator accumulator = { POINT_INPUTS,
		sizeof(struct drawdown), add, .reset = reset };
	static const char *const headings[] = { "drawdown", NULL };
	const struct list *const time = &job.series.time.columns;

	output_omit_failure_line();
	/* A glob in -c must not add a column of labels. */
	job.values.plural = false;
	start_table(&accumulator, headings);
	chart.name = job.values.items[0].name;
	chart.decimals = reporting->decimals;
	chart.absolute = job.basis.absolute;
	chart.log = job.log;
	chart.timed = time->count > 0;
	chart.time_name = chart.timed ? time->items[0].name : text_of("row");
}

/* An episode that falls from the starting level begins at the first row. */
static void
draw_svg(struct buffer *out)
{
	const struct episode *const worst = &chart.worst;
	const struct panel panels[] = {
		{ text_of(job.log ? "log scale" : ""),
		    &(struct line_series){ chart.name, &levels }, 1, job.log,
		    .unit = "" },
		{ text_of("drawdown"),
		    &(struct line_series){ .outline = &depths }, 1,
		    .is_depth = true, .unit = chart.absolute ? "" : "%" },
	};
	const struct landmark marks[] = { worst->peak, worst->trough,
		worst->recovery };
	struct line_chart lines = { panels, LENGTH(panels), chart.time_name };
	struct buffer caption = { 0 };

	for (size_t i = 0; worst->depth > 0 && i < LENGTH(marks); i++)
		if (i == 0 || marks[i].row > 0)
			lines.marks[lines.mark_count++] = (struct chart_mark){
				"PTR"[i],
				marks[i].row > 0 ? marks[i].time :
						   chart.stretches[0].time,
			};
	lines.band_is_open = worst->recovery.row == 0;
	falls_caption(&caption, &chart);
	picture_start(&job.style, chart.name);
	picture_add_lines(&lines);
	picture_add_caption(buffer_text(&caption));
	picture_finish(out);
}

static void
finish_view(void)
{
	static struct report_rows row;
	static struct buffer out;

	require_value();
	if (open.depth > chart.worst.depth)
		chart.worst = open;
	/* The row is never printed, but the limits apply to it. */
	report_fixed(&row, chart.worst.depth);
	if (!report_end_row(&row))
		return;
	if (job.style.svg)
		draw_svg(&out);
	else
		falls_as_text(&out, &chart, &job.style);
	report_write(buffer_text(&out));
}

const struct view plot_view = { start, finish_view };
