/* Names the series, and draws them. */

#include <math.h>
#include <stdlib.h>

#include "cmd/csvplot/csvplot.h"

static int
compare_series(const void *left, const void *right)
{
	const struct drawn_series *const a = left, *const b = right;

	return a->group != b->group ? ORDER(a->group, b->group) :
				      ORDER(a->column, b->column);
}

static struct text
column_name(const struct drawn_series *s)
{
	return job.values.items[s->column].name;
}

static bool
has_one_column(void)
{
	for (size_t i = 1; i < job.series_count; i++)
		if (job.series[i].column != job.series[0].column)
			return false;
	return true;
}

/* With one column, the picture's heading names that, and a series its group. */
static struct text
series_name(const struct drawn_series *s)
{
	struct buffer name = { 0 };

	if (job.kind == CHART_BARS || job.groups.columns.count == 0)
		return column_name(s);
	buffer_add(&name, group_title(s->group));
	if (!has_one_column() || job.series_count == 1) {
		buffer_add_string(&name, ": ");
		buffer_add(&name, column_name(s));
	}
	return buffer_text(&name);
}

/* Returns the name of what is measured, unless a legend or headings give it. */
static struct text
subject(void)
{
	if (job.series_count == 1)
		return series_name(job.series);
	return has_one_column() ? column_name(job.series) : text_of("");
}

static void
draw_lines(struct text heading)
{
	struct line_series lines[MAX_SERIES];
	struct buffer full = { 0 };

	for (size_t i = 0; i < job.series_count; i++)
		lines[i] = (struct line_series){ series_name(&job.series[i]),
			&job.series[i].outline };
	buffer_add(&full, heading);
	if (job.log)
		buffer_add_string(
		    &full, heading.len > 0 ? ", log scale" : "log scale");
	const struct panel panel = { buffer_text(&full), lines,
		job.series_count, job.log, .unit = "" };

	picture_add_lines(&(struct line_chart){ &panel, 1,
	    job.time.columns.count > 0 ? job.time.columns.items[0].name :
					 text_of("row") });
}

/* The groups of one column share their bins, so that they can be compared. */
static void
draw_histogram(const struct drawn_series *s, struct text heading)
{
	static struct histogram h;
	const double *values;
	double low = INFINITY, high = -INFINITY;
	size_t count = 0;

	for (const struct drawn_series *other = job.series;
	     other < job.series + job.series_count; other++) {
		values = buffer_items(&other->values);
		for (size_t i = 0; other->column == s->column &&
		     i < other->values.len / sizeof(double);
		     i++, count++) {
			low = MIN(low, values[i]);
			high = MAX(high, values[i]);
		}
	}
	histogram_start(&h, low, high, count, job.bins, job.log);
	values = buffer_items(&s->values);
	for (size_t i = 0; i < s->values.len / sizeof(double); i++)
		histogram_add(&h, values[i]);
	picture_add_histogram(heading, &h);
}

/* Without --title, the subject is the title. */
void
draw_picture(struct buffer *out)
{
	qsort(
	    job.series, job.series_count, sizeof(*job.series), compare_series);
	const struct text heading = job.title != NULL ? subject() : text_of("");

	picture_start(
	    &job.style, job.title != NULL ? text_of(job.title) : subject());
	if (job.kind == CHART_LINES)
		draw_lines(heading);
	for (size_t i = 0; job.kind != CHART_LINES && i < job.series_count;
	     i++) {
		const struct drawn_series *const s = &job.series[i];
		const struct text own =
		    job.series_count > 1 ? series_name(s) : heading;

		if (job.kind == CHART_BARS)
			picture_add_bars(own, buffer_items(&s->bars),
			    s->bars.len / sizeof(struct bar), job.log);
		else
			draw_histogram(s, own);
	}
	picture_finish(out);
}
