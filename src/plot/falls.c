/*
 * Draws a series' falls as text: a panel of values, a panel of depths, a time
 * axis and a caption. Scripts may depend on this form, so it keeps a layout of
 * its own, with the rows spaced evenly.
 */

#include <math.h>

#include "lib/base/error.h"
#include "lib/number/format.h"
#include "plot/canvas.h"
#include "plot/falls.h"

/* The whole chart and a prompt fit a terminal of 24 lines. */
#define VALUE_LINES 9
#define DEPTH_LINES 5
#define MIN_COLUMNS 8
#define RED "\033[31m"
#define PLAIN "\033[0m"

struct text_panel {
	struct canvas canvas;
	double top, bottom;      /* the values at its edges */
	struct buffer labels[3]; /* top, middle and bottom */
	char ascii;              /* what stands for a dot in ASCII */
	bool log;
};

struct falls_layout {
	const struct falls *chart;
	size_t width, margin, columns; /* of a line, its label and its canvas */
	size_t peak, trough, end;      /* the columns of the worst episode */
	bool coloured, ascii;
};

/* Sets a vertical line of dots, between two heights counted from the top. */
static void
stroke(struct canvas *c, size_t x, size_t from, size_t to)
{
	for (size_t y = MIN(from, to); y <= MAX(from, to); y++)
		canvas_set(c, x, y);
}

static void
label_values(struct text_panel *p)
{
	const double span = p->top - p->bottom;
	const double size = MAX(p->top, -p->bottom);
	/* Six digits, or more where six would not tell the labels apart. */
	const int digits = span > 0 && span < size * 1e-4 ? 15 : 6;

	buffer_printf(&p->labels[0], "%.*g", digits, p->top);
	buffer_printf(&p->labels[1], "%.*g", digits,
	    p->log ? sqrt(p->top) * sqrt(p->bottom) :
		     p->top / 2 + p->bottom / 2);
	buffer_printf(&p->labels[2], "%.*g", digits, p->bottom);
	if (span == 0)
		p->labels[0].len = p->labels[2].len = 0;
}

static void
add_depth(struct buffer *out, const struct falls *chart, double depth)
{
	format_fixed(out, depth, chart->decimals);
	buffer_add_string(out, chart->absolute ? "" : "%");
}

/* Values are halved, so that a difference cannot overflow. */
static double
position(const struct text_panel *p, double value)
{
	return p->log ? log(value) : value / 2;
}

static size_t
y_of(const struct text_panel *p, double value)
{
	const double max_y = (double)(p->canvas.height - 1);
	const double span = position(p, p->top) - position(p, p->bottom);
	const double share =
	    span == 0 ? 0.5 : (position(p, p->top) - position(p, value)) / span;

	return (size_t)(MAX(0, MIN(share, 1)) * max_y + 0.5);
}

/* Returns a stretch's position among `width` dots or columns. */
static size_t
x_of(const struct falls *chart, size_t stretch, size_t width)
{
	const size_t steps = MAX(chart->count - 1, 1);

	return (stretch * (width - 1) + steps / 2) / steps;
}

static void
draw_depth(struct text_panel *depths, size_t x, double depth)
{
	if (depth > 0)
		stroke(&depths->canvas, x, 0, y_of(depths, depth));
}

/*
 * Draws each stretch as a vertical line from its high to its low, and
 * interpolates where stretches are more than one dot apart.
 */
static void
draw_series(const struct falls *chart, struct text_panel *values,
    struct text_panel *depths)
{
	struct stretch before = chart->stretches[0];
	size_t from = 0, y = y_of(values, before.last);

	for (size_t i = 0; i < chart->count; before = chart->stretches[i++]) {
		const struct stretch now = chart->stretches[i];
		const size_t to = x_of(chart, i, values->canvas.width);

		for (size_t x = from + 1; x < to; x++) {
			const double share =
			    (double)(x - from) / (double)(to - from);
			const size_t next = y_of(values,
			    before.last * (1 - share) + now.last * share);

			stroke(&values->canvas, x, y + (next > y) - (next < y),
			    next);
			draw_depth(depths, x,
			    before.last_depth * (1 - share) +
				now.last_depth * share);
			y = next;
		}
		const size_t high = y_of(values, now.high);
		const size_t low = y_of(values, now.low);

		stroke(
		    &values->canvas, to, MIN(high, y + 1), MAX(low + 1, y) - 1);
		draw_depth(depths, to, now.deepest);
		y = y_of(values, now.last);
		from = to;
	}
}

static void
add_panel(struct buffer *out, const struct falls_layout *l,
    const struct text_panel *p)
{
	const size_t middle = p->canvas.lines / 2;

	for (size_t line = 0; line < p->canvas.lines; line++) {
		const struct text label = line % middle == 0 ?
		    buffer_text(&p->labels[line / middle]) :
		    text_of("");

		buffer_repeat(out, " ", l->margin - label.len);
		buffer_add(out, label);
		buffer_add_string(out,
		    label.len > 0 ? (l->ascii ? " +" : " ┤") :
				    (l->ascii ? " |" : " │"));
		for (size_t column = 0; column < l->columns; column++) {
			if (l->coloured && column == l->peak)
				buffer_add_string(out, RED);
			canvas_add_cell(
			    out, &p->canvas, column, line, p->ascii);
			if (l->coloured && column == l->end)
				buffer_add_string(out, PLAIN);
		}
		buffer_end_line(out);
	}
}

static void
add_axis(struct buffer *out, const struct falls_layout *l)
{
	const struct episode *const worst = &l->chart->worst;

	buffer_repeat(out, " ", l->margin);
	buffer_add_string(out, l->ascii ? " +" : " └");
	for (size_t column = 0; column < l->columns; column++) {
		if (worst->depth == 0 || column < l->peak || column > l->end)
			buffer_add_string(out, l->ascii ? "-" : "─");
		else if (column == l->trough)
			buffer_add_byte(out, 'T');
		else if (column == l->peak)
			buffer_add_byte(out, 'P');
		else if (column == l->end && worst->recovery.row > 0)
			buffer_add_byte(out, 'R');
		else
			buffer_add_string(out, l->ascii ? "=" : "═");
	}
	buffer_end_line(out);
}

/* Appends the first time, and the last and middle times if they fit. */
static void
add_times(struct buffer *out, const struct falls_layout *l)
{
	const struct falls *const chart = l->chart;
	const size_t half = (chart->count - 1) / 2;
	const size_t start = out->len + l->margin + 2;
	struct buffer middle = { 0 }, last = { 0 };

	buffer_repeat(out, " ", l->margin + 2);
	instant_format(out, chart->stretches[0].time);
	instant_format(&middle, chart->stretches[half].time);
	instant_format(&last, chart->last_time);
	const size_t centre = start + x_of(chart, half, l->columns);
	const size_t end = start + l->columns;

	if (out->len + 2 + middle.len / 2 <= centre &&
	    centre + middle.len / 2 + 3 + last.len <= end) {
		buffer_repeat(out, " ", centre - middle.len / 2 - out->len);
		buffer_add(out, buffer_text(&middle));
	}
	if (chart->rows > 1 && out->len + 1 + last.len <= end) {
		buffer_repeat(out, " ", end - last.len - out->len);
		buffer_add(out, buffer_text(&last));
	}
	buffer_end_line(out);
	buffer_free(&middle);
	buffer_free(&last);
}

static void
add_landmark(struct buffer *out, const struct falls *chart, const char *name,
    struct landmark landmark)
{
	buffer_add_string(out, name);
	format_real(out, landmark.level, '.');
	buffer_add_string(out,
	    landmark.row == 0 ? " at the start" :
		chart->timed  ? " at " :
				" at row ");
	instant_format(out, landmark.time);
	buffer_end_line(out);
}

void
falls_caption(struct buffer *out, const struct falls *chart)
{
	const struct episode *const worst = &chart->worst;

	buffer_add_string(out, "worst drawdown ");
	add_depth(out, chart, worst->depth);
	buffer_add_string(out,
	    worst->depth > 0 && worst->recovery.row == 0 ? ", not recovered\n" :
							   "\n");
	if (worst->depth == 0)
		return;
	add_landmark(out, chart, "P peak ", worst->peak);
	add_landmark(out, chart, "T trough ", worst->trough);
	if (worst->recovery.row > 0)
		add_landmark(out, chart, "R recovery ", worst->recovery);
}

/* Returns the character column that shows a row of the series. */
static size_t
column_of(const struct falls_layout *l, const struct canvas *c, uint64_t row)
{
	const size_t stretch = (MAX(row, 1) - 1) / l->chart->rows_each;

	return x_of(l->chart, stretch, c->width) * c->columns / c->width;
}

void
falls_as_text(struct buffer *out, const struct falls *chart,
    const struct plot_style *style)
{
	const struct episode *const worst = &chart->worst;
	static struct text_panel values = { .ascii = '*' },
				 depths = { .ascii = '#' };
	struct falls_layout l = { .chart = chart,
		.coloured = worst->depth > 0 && style->coloured,
		.ascii = style->ascii,
		.width = style->width };

	values.log = chart->log;
	values.top = values.bottom = chart->stretches[0].last;
	for (size_t i = 0; i < chart->count; i++) {
		values.top = MAX(values.top, chart->stretches[i].high);
		values.bottom = MIN(values.bottom, chart->stretches[i].low);
	}
	label_values(&values);
	depths.bottom = worst->depth;
	for (size_t i = 0; i < (worst->depth > 0 ? 3 : 1); i++)
		add_depth(
		    &depths.labels[i], chart, worst->depth / 2 * (double)i);
	for (size_t i = 0; i < 3; i++)
		l.margin = MAX(
		    l.margin, MAX(values.labels[i].len, depths.labels[i].len));
	l.columns = MAX(l.width, l.margin + 2 + MIN_COLUMNS) - l.margin - 2;
	values.canvas = canvas_new(l.columns, VALUE_LINES, style->ascii);
	depths.canvas = canvas_new(l.columns, DEPTH_LINES, style->ascii);
	l.peak = column_of(&l, &values.canvas, worst->peak.row);
	l.trough = column_of(&l, &values.canvas, worst->trough.row);
	l.end = column_of(&l, &values.canvas,
	    worst->recovery.row > 0 ? worst->recovery.row : chart->rows);
	draw_series(chart, &values, &depths);

	buffer_printf(out, "%s%s\n",
	    show_within(chart->name, MIN(MAX(l.width, 20) - 12, 200)).text,
	    chart->log ? " (log)" : "");
	add_panel(out, &l, &values);
	buffer_add_string(out, "drawdown\n");
	add_panel(out, &l, &depths);
	add_axis(out, &l);
	add_times(out, &l);
	falls_caption(out, chart);
}
