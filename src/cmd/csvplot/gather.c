/* Reads the rows, and adds each value to its series. */

#include "cmd/csvplot/csvplot.h"
#include "csv/column/values.h"
#include "query/check/checks.h"

struct plot_scratch {
	struct group_scratch grouping;
	struct instant *times;
	const struct number
	    *columns[]; /* by index in job.values; NULL for text */
};

static bool
check_values(struct batch *batch, size_t column, const struct number *values,
    const struct instant *times)
{
	for (size_t i = 0; i < batch->count; i++) {
		if (values[i].kind == NUMBER_MISSING)
			continue;
		if (times != NULL && times[i].grain == GRAIN_MISSING)
			return refuse_timeless(
			    batch, batch->selected[i], column);
		if (job.log && number_sign(values[i]) <= 0)
			return batch_fail(batch, CELL_BAD_ROW,
			    batch->selected[i], column,
			    "is not above zero, so --log cannot draw it; leave out --log, or use --skip-bad");
	}
	return true;
}

static bool
map(void *context, struct batch *batch, void *scratch)
{
	struct plot_scratch *const s = scratch;
	const bool timed = job.time.columns.count > 0;

	(void)context;
	s->times = timed ? read_times(batch, &job.time) :
			   batch_array(batch, sizeof(*s->times));
	for (size_t v = 0; s->times != NULL && v < job.values.count; v++) {
		const size_t column = job.values.items[v].column;
		enum type type = TYPE_NUMBER;

		s->columns[v] = NULL;
		if (job.guesses_values &&
		    !read_type(batch, column, LENIENT, &type))
			return false;
		if (type == TYPE_NUMBER &&
		    ((s->columns[v] = read_numbers(batch, column, STRICT)) ==
			    NULL ||
			!check_values(batch, column, s->columns[v],
			    timed ? s->times : NULL)))
			return false;
	}
	return s->times != NULL && groups_map(&job.groups, batch, &s->grouping);
}

static struct drawn_series *
series_of(uint32_t group, size_t column)
{
	for (size_t i = 0; i < job.series_count; i++)
		if (job.series[i].group == group &&
		    job.series[i].column == column)
			return &job.series[i];
	if (job.series_count == MAX_SERIES)
		die("there are more than %d series to draw; %s", MAX_SERIES,
		    group > 0 ?
			"pick some groups with csvfilter, or some columns with -c" :
			"pick some columns with -c");
	job.series[job.series_count] = (struct drawn_series){ group, column };
	return &job.series[job.series_count++];
}

struct text
group_title(uint32_t id)
{
	struct buffer title = { 0 };

	for (size_t i = 0; i < job.groups.columns.count; i++) {
		const struct value name = group_name(
		    &job.groups, i, group_key_part(&job.groups, id, i));

		buffer_add_string(&title, i > 0 ? ", " : "");
		value_format(&title, &name, (struct notation){ NONE });
	}
	return buffer_text(&title);
}

/* Without a column of labels, a bar is labelled by its row's number. */
static void
add_bar(size_t column, uint32_t group, struct instant row, double value)
{
	struct buffer *const bars = &series_of(0, column)->bars, number = { 0 };

	if (bars->len == MAX_BARS * sizeof(struct bar))
		die("there are more than %d bars to draw; keep some with csvorder --top, or draw a --histogram",
		    MAX_BARS);
	if (job.groups.columns.count == 0)
		instant_format(&number, row);
	const struct bar bar = { number.len > 0 ? buffer_text(&number) :
						  group_title(group),
		value };

	buffer_add_bytes(bars, &bar, sizeof(bar));
}

static bool
commit(void *context, struct batch *batch, void *scratch)
{
	struct plot_scratch *const s = scratch;
	const uint32_t *const groups =
	    groups_commit(&job.groups, batch, &s->grouping);

	if (job.time.columns.count == 0)
		number_rows(batch, s->times);
	checks_rows(context,
	    &(struct checked_rows){
		batch, .groups = groups, .times = s->times });
	for (size_t v = 0; v < job.values.count; v++)
		for (size_t i = 0; s->columns[v] != NULL && i < batch->count;
		     i++) {
			if (s->columns[v][i].kind == NUMBER_MISSING)
				continue;
			const double value = number_to_double(s->columns[v][i]);

			if (job.kind == CHART_LINES)
				outline_add(&series_of(groups[i], v)->outline,
				    s->times[i], value);
			else if (job.kind == CHART_BARS)
				add_bar(v, groups[i], s->times[i], value);
			else
				buffer_add_bytes(
				    &series_of(groups[i], v)->values, &value,
				    sizeof(value));
		}
	return true;
}

void
gather_series(void)
{
	struct checks *const checks =
	    checks_for((struct check_subject){ .table = &job.table,
		.groups = job.kind != CHART_BARS ? &job.groups : NULL,
		.time = job.time.columns.count > 0 ? &job.time : NULL,
		.uses_totals = true,
		.measures_lengths = true });
	const struct tool tool = { map, commit, .context = checks,
		.checks = checks,
		.scratch_size = sizeof(struct plot_scratch) +
		    job.values.count * sizeof(struct number *),
		.skips_empty_rows = true };

	run_tool(&job.table, &tool);
	checks_finish(checks);
}
