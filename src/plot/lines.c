/* Lays out lines over time, with their legend. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "lib/base/memory.h"
#include "plot/layout.h"

#define MAX_PANELS 2
#define KEY_WIDTH 4 /* the sample of a line in the legend */
#define MARKER_SPACING 16

struct time_range {
	struct axis_scale scale;
	double first;
	unsigned grain;
	bool has_fractions;
};

static struct time_range
time_range_of(const struct panel *p)
{
	struct time_range r = { .first = INFINITY };
	double last = -INFINITY;

	for (size_t i = 0; i < p->count; i++) {
		const struct outline *const o = p->lines[i].outline;

		r.first = MIN(r.first, o->min.x);
		last = MAX(last, o->max.x);
		r.grain = MAX(r.grain, o->grain);
		r.has_fractions |= o->has_fractions;
	}
	const double margin = r.first == last ? MAX(1, fabs(last) * 1e-9) : 0;

	r.scale = r.grain == GRAIN_NUMBER ?
	    scale_between(r.first - margin, last + margin, false) :
	    (struct axis_scale){ r.first - margin, last + margin };
	return r;
}

/* If no round date lies in the range, the first time is labelled instead. */
static void
tick_times(struct area a, struct time_range *r)
{
	struct buffer label = { 0 };

	if (r->grain == GRAIN_NUMBER) {
		tick_horizontal(a, &r->scale, r->has_fractions ? 0 : 1);
		return;
	}
	for (size_t step = 0; scale_tick_dates(&r->scale, step, r->grain);
	     step++)
		if (labels_fit(a, &r->scale))
			return;
	date_format(&label,
	    date_at((int64_t)floor(r->first), MIN(r->grain, GRAIN_SECOND)));
	r->scale.count = 1;
	r->scale.ticks[0].at = r->first;
	snprintf(r->scale.ticks[0].label, sizeof(r->scale.ticks[0].label), "%s",
	    buffer_string(&label));
	buffer_free(&label);
}

/* If every label is a time of day, the axis' name gives the day. */
static struct text
axis_name(struct text name, const struct time_range *r)
{
	struct buffer out = { 0 };

	for (size_t i = 0; i < r->scale.count; i++)
		if (r->scale.ticks[i].label[2] != ':' ||
		    r->grain == GRAIN_NUMBER)
			return name;
	buffer_add(&out, name);
	buffer_add_string(&out, name.len > 0 ? " on " : "");
	date_format(&out,
	    date_cut(date_at((int64_t)r->scale.ticks[0].at, GRAIN_SECOND),
		GRAIN_DAY));
	return buffer_text(&out);
}

static struct axis_scale
value_scale(const struct panel *p)
{
	double low = INFINITY, high = p->is_depth ? 0 : -INFINITY;

	for (size_t i = 0; i < p->count; i++) {
		low = MIN(low, p->lines[i].outline->min.y);
		high = MAX(high, p->lines[i].outline->max.y);
	}
	return scale_between(p->is_depth && low == 0 ? -1 : low, high, p->log);
}

static void
add_legend(const struct panel *p)
{
	const double key = picture.surface->has_cells ? 2 : KEY_WIDTH;
	double x = 0;

	for (size_t i = 0; i < p->count; i++) {
		const struct text name =
		    fitted(p->lines[i].name, picture.width - key);

		if (x + key + width_of(name) > picture.width) {
			x = 0;
			picture.y++;
		}
		const double y = picture.y + 0.5;

		if (!picture.surface->has_cells)
			picture.surface->line(
			    (struct vertex[]){ { x, y }, { x + key - 1, y } },
			    2, i);
		picture.surface->marker(
		    (struct vertex){ x + (key - 1) / 2, y }, i);
		put_text(x + key, y, ANCHOR_START, ROLE_PLAIN, name);
		x += key + width_of(name) + 2;
	}
	picture.y++;
}

/*
 * Markers tell lines apart without colour. Each line has them at other places.
 */
static void
add_markers(struct area a, const struct vertex *vertices, size_t count,
    size_t series, size_t of)
{
	const bool sparse = (double)count * 4 <= a.right - a.left;
	double next =
	    a.left + MARKER_SPACING * ((double)series + 0.5) / (double)of;
	bool any = false;

	for (size_t i = 0; i < count; i++)
		if (sparse || vertices[i].x >= next ||
		    (!any && i + 1 == count)) {
			picture.surface->marker(vertices[i], series);
			next += MARKER_SPACING *
			    (floor((vertices[i].x - next) / MARKER_SPACING) +
				1);
			any = true;
		}
}

static size_t
place_vertices(struct area a, const struct axis_scale *times,
    const struct axis_scale *values, const struct outline *o,
    struct vertex *vertices)
{
	const size_t count = outline_vertices(o, times->low, times->high,
	    (size_t)(a.right - a.left) * picture.surface->resolution, vertices);

	for (size_t i = 0; i < count; i++)
		vertices[i] = (struct vertex){ area_x(a, times, vertices[i].x),
			area_y(a, values, vertices[i].y) };
	return count;
}

static void
draw_lines(struct area a, const struct axis_scale *times,
    const struct axis_scale *values, const struct panel *p)
{
	struct vertex *const vertices =
	    allocate(4 * OUTLINE_BUCKETS + 2, sizeof(*vertices));

	for (size_t i = 0; i < p->count; i++) {
		const size_t count = place_vertices(
		    a, times, values, p->lines[i].outline, vertices + 1);

		/*
		 * A line of depths is closed along the top, so that it can be
		 * shaded.
		 */
		vertices[0] = (struct vertex){ vertices[1].x, a.top };
		vertices[count + 1] =
		    (struct vertex){ vertices[count].x, a.top };
		if (p->is_depth)
			picture.surface->line(
			    vertices, count + 2, DEPTH_SERIES);
		else
			picture.surface->line(vertices + 1, count,
			    p->count > 1 ? i : ONLY_SERIES);
	}
	for (size_t i = 0; i < p->count && !p->is_depth; i++) {
		const size_t count = place_vertices(
		    a, times, values, p->lines[i].outline, vertices);

		if (p->count > 1 || count == 1)
			add_markers(a, vertices, count, i, p->count);
	}
	free(vertices);
}

/* The letters stand above the first panel, and move apart if they must. */
static void
draw_letters(struct area a, const struct axis_scale *times,
    const struct line_chart *chart)
{
	double earliest = 0;

	for (size_t i = 0; i < chart->mark_count; i++) {
		const double latest = picture.width - 0.7 -
		    1.5 * (double)(chart->mark_count - 1 - i);
		const double x =
		    MIN(MAX(area_x(a, times, x_of_time(chart->marks[i].time)),
			    earliest),
			latest);

		put_text(x, a.top - 0.6, ANCHOR_MIDDLE, ROLE_PLAIN,
		    (struct text){ &chart->marks[i].letter, 1 });
		earliest = x + 1.5;
	}
}

static void
draw_background(struct area a, const struct axis_scale *times,
    const struct line_chart *chart)
{
	if (chart->mark_count > 0)
		picture.surface->box(
		    (struct vertex){
			area_x(a, times, x_of_time(chart->marks[0].time)),
			a.top },
		    (struct vertex){ chart->band_is_open ?
			    a.right :
			    area_x(a, times,
				x_of_time(
				    chart->marks[chart->mark_count - 1].time)),
			a.bottom },
		    BOX_BAND);
	for (size_t i = 0; i < times->count; i++) {
		const double x = area_x(a, times, times->ticks[i].at);

		picture.surface->rule((struct vertex){ x, a.top },
		    (struct vertex){ x, a.bottom }, RULE_GRID);
	}
}

void
picture_add_lines(const struct line_chart *chart)
{
	const struct panel *const panels = chart->panels;
	struct time_range times = time_range_of(panels);
	struct axis_scale scales[MAX_PANELS];
	double heights[MAX_PANELS] = { 0 }, margin = 0;

	assert(chart->panel_count <= MAX_PANELS);
	for (size_t i = 0; i < chart->panel_count; i++) {
		scales[i] = value_scale(&panels[i]);
		heights[i] = round_vertical(&scales[i],
		    panels[i].is_depth ? chart_lines() / 2 : chart_lines(), 0);
		margin = MAX(margin, labels_width(&scales[i], panels[i].unit));
	}
	struct area a = area_beside(margin);

	tick_times(a, &times);
	for (size_t i = 0; i < chart->panel_count; i++) {
		add_paragraph(panels[i].heading, ROLE_PLAIN);
		if (panels[i].count > 1)
			add_legend(&panels[i]);
		a.top = picture.y + (picture.surface->has_cells ? 0.5 : 0.8) +
		    (i == 0 && chart->mark_count > 0 ? 0.5 : 0);
		a.bottom = a.top + heights[i];
		draw_background(a, &times.scale, chart);
		draw_vertical_axis(a, &scales[i], panels[i].unit);
		draw_lines(a, &times.scale, &scales[i], &panels[i]);
		if (i == 0)
			draw_letters(a, &times.scale, chart);
		picture.y = a.bottom + 1;
	}
	draw_horizontal_axis(
	    a, &times.scale, axis_name(chart->time_name, &times));
}
