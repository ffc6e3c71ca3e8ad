/*
 * --plot gathers a series of any length into a chart of fixed size. Whenever
 * the chart is full, neighbouring stretches are joined in pairs.
 */

#include "cmd/drawdown/chart.h"
#include "cmd/drawdown/drawdown.h"
#include "lib/number/format.h"

static struct chart chart = { .rows_each = 1 };
static struct episode open;

static struct stretch
join(struct stretch a, struct stretch b)
{
	return (struct stretch){ a.time, b.last, MIN(a.low, b.low),
		MAX(a.high, b.high), b.last_depth, MAX(a.deepest, b.deepest) };
}

static void
add_to_chart(
    struct instant time, enum drawdown_move step, const struct drawdown *d)
{
	const double level =
	    finite_or_die(drawdown_level(d, &job.basis, d->last));
	const double depth = finite_or_die(drawdown_current(d, &job.basis));
	const struct stretch row = { time, level, level, level, depth, depth };
	struct stretch *const all = chart.stretches;
	struct episode ended;

	if (episode_follow(&open, d, &job.basis, step, time, &ended) &&
	    ended.depth > chart.worst.depth)
		chart.worst = ended;
	chart.last_time = time;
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
	enum drawdown_move step;

	for (size_t i = 0;
	     i < in->count && add_point(instance->states, in, values, i, &step);
	     i++)
		add_to_chart(times[i], step, instance->states);
}

static void
reset(struct accumulator_instance *instance)
{
	(void)instance;
	open = chart.worst = (struct episode){ 0 };
	chart.rows = chart.count = 0;
	chart.rows_each = 1;
}

static void
start(void)
{
	static const struct accumulator accumulator = { POINT_INPUTS,
		sizeof(struct drawdown), add, .reset = reset };
	static const char *const headings[] = { "drawdown", NULL };

	output_omit_failure_line();
	/* A glob in -c must not add a column of labels. */
	job.values.plural = false;
	start_table(&accumulator, headings);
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
	if (report_end_row(&row))
		draw_chart(&out, &chart);
	report_write(buffer_text(&out));
}

const struct view plot_view = { start, finish_view };
