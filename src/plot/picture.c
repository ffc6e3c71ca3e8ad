/* The parts that all charts have: titles, labels and axes. */

#include <math.h>
#include <stdio.h>

#include "lib/base/markup.h"
#include "lib/base/utf8.h"
#include "plot/layout.h"

#define SVG_WIDTH 100
#define MIN_WIDTH 30
#define MAX_WIDTH 1000
#define LABEL_GAP 2.5

struct picture picture;

double
width_of(struct text text)
{
	return picture.surface->measure(text, ROLE_PLAIN);
}

void
put_text(double x, double y, enum anchor anchor, enum text_role role,
    struct text text)
{
	picture.surface->text((struct vertex){ x, y }, anchor, role, text);
}

/* Returns the longest start of the text that is no wider than `width`. */
static struct text
head_within(struct text text, double width, enum text_role role)
{
	struct text rest = text;

	while (rest.len > 0) {
		const char *const start = rest.data;

		utf8_take(&rest);
		if ((width -= picture.surface->measure(
			 text_between(start, rest.data), role)) < 0)
			return text_between(text.data, start);
	}
	return text;
}

struct text
fitted(struct text text, double width)
{
	const char *const dots = picture.style->ascii ? "..." : "…";
	const double room = width - width_of(text_of(dots));
	struct buffer visible = { 0 }, cut = { 0 };

	add_visible(&visible, text);
	text = buffer_text(&visible);
	if (width_of(text) <= width)
		return text;
	buffer_add(&cut, head_within(text, ceil(room * 0.6), ROLE_PLAIN));
	double excess = width_of(text) - (room - width_of(buffer_text(&cut)));

	while (text.len > 0 && excess > 0) {
		const char *const start = text.data;

		utf8_take(&text);
		excess -= width_of(text_between(start, text.data));
	}
	buffer_add_string(&cut, dots);
	buffer_add(&cut, text);
	buffer_free(&visible);
	return buffer_text(&cut);
}

void
add_paragraph(struct text text, enum text_role role)
{
	text = fitted(text, 10 * picture.width);
	while (text.len > 0) {
		struct text line = head_within(text, picture.width, role);

		for (size_t len = line.len; line.len < text.len && len > 0;
		     len--)
			if (text.data[len] == ' ') {
				line.len = len;
				break;
			}
		put_text(0, picture.y + 0.5, ANCHOR_START, role, line);
		text = text_after(text, line.len);
		text_take(&text, " ");
		picture.y++;
	}
}

void
picture_start(const struct plot_style *style, struct text title)
{
	picture = (struct picture){ style->svg ? &svg_surface : &text_surface,
		style };
	picture.width = style->svg ?
	    SVG_WIDTH :
	    (double)MIN(MAX(style->width, MIN_WIDTH), MAX_WIDTH);
	picture.title = fitted(title, MAX_WIDTH);
	picture.surface->start(&(struct plot_style){
	    style->svg, style->ascii, style->coloured, (size_t)picture.width });
	add_paragraph(title, ROLE_TITLE);
	picture.y += style->svg && title.len > 0 ? 0.4 : 0;
}

void
picture_add_caption(struct text lines)
{
	for (const char *end;
	     (end = memchr(lines.data, '\n', lines.len)) != NULL;
	     lines = text_between(end + 1, lines.data + lines.len))
		add_paragraph(text_between(lines.data, end), ROLE_PLAIN);
}

void
picture_finish(struct buffer *out)
{
	picture.surface->finish(
	    out, (struct vertex){ picture.width, picture.y }, picture.title);
}

size_t
chart_lines(void)
{
	return picture.surface->has_cells ?
	    MIN(MAX((size_t)picture.width / 5, 8), 40) :
	    18;
}

/* Among cells, each interval gets the same whole number of lines. */
double
round_vertical(struct axis_scale *s, size_t lines, double min_step)
{
	scale_round(s, MIN(MAX(lines * 2 / 5, 2), 10), min_step);
	if (!picture.surface->has_cells || s->log)
		return (double)lines;
	const double intervals = (double)s->count - 1;

	return MAX(round((double)lines / intervals), 1) * intervals;
}

double
labels_width(const struct axis_scale *s, const char *unit)
{
	double width = 0;

	for (size_t i = 0; i < s->count; i++)
		width = MAX(width, width_of(text_of(s->ticks[i].label)));
	return width + width_of(text_of(unit));
}

/* Among cells, a space and the axis stand between the labels and the area. */
struct area
area_beside(double margin)
{
	if (picture.surface->has_cells)
		return (struct area){ margin + 2, picture.width - 0.01 };
	return (struct area){ margin + 1, picture.width - 1 };
}

void
draw_vertical_axis(struct area a, const struct axis_scale *s, const char *unit)
{
	const struct surface *const surface = picture.surface;
	const double x = surface->has_cells ? a.left - 1 : a.left;
	double below = INFINITY; /* the last label's line */
	char label[sizeof(s->ticks[0].label) + 8];

	if (surface->has_cells)
		surface->rule((struct vertex){ x, a.top },
		    (struct vertex){ x, a.bottom + 1 }, RULE_AXIS);
	for (const struct tick *t = s->ticks; t < s->ticks + s->count; t++) {
		const struct vertex at = { x, area_y(a, s, t->at) };
		const double line = surface->has_cells ? floor(at.y) : at.y;

		if (below - line < 1)
			continue;
		below = line;
		snprintf(label, sizeof(label), "%s%s", t->label, unit);
		put_text(x - 1, at.y, ANCHOR_END, ROLE_AXIS, text_of(label));
		if (surface->has_cells)
			surface->rule(at, at, RULE_TICK);
		surface->rule((struct vertex){ a.left, at.y },
		    (struct vertex){ a.right, at.y },
		    t->at == 0 && s->low < 0 ? RULE_ZERO : RULE_GRID);
	}
}

/* A label is centred on its tick, unless it would then leave the picture. */
static double
label_start(struct area a, const struct axis_scale *s, const struct tick *t)
{
	const double width = width_of(text_of(t->label));
	const double start = area_x(a, s, t->at) - width / 2;

	return MAX(0,
	    MIN(picture.surface->has_cells ? floor(start + 0.5) : start,
		picture.width - width));
}

bool
labels_fit(struct area a, const struct axis_scale *s)
{
	for (const struct tick *t = s->ticks; t + 1 < s->ticks + s->count; t++)
		if (label_start(a, s, t) + width_of(text_of(t->label)) +
			LABEL_GAP >
		    label_start(a, s, t + 1))
			return false;
	return s->count > 0 && s->count <= 3 + (size_t)(a.right - a.left) / 10;
}

void
tick_horizontal(struct area a, struct axis_scale *s, double min_step)
{
	for (size_t intervals = MAX_TICKS / 2; intervals > 0; intervals--) {
		scale_tick(s, intervals, min_step);
		if (labels_fit(a, s))
			return;
	}
	scale_tick(s, 3, min_step);
	s->count = MIN(s->count, 1);
}

void
draw_horizontal_axis(
    struct area a, const struct axis_scale *s, struct text name)
{
	const struct surface *const surface = picture.surface;
	const double y = a.bottom + surface->has_cells;

	surface->rule((struct vertex){ a.left - surface->has_cells, y },
	    (struct vertex){ a.right, y }, RULE_AXIS);
	for (const struct tick *t = s->ticks; t < s->ticks + s->count; t++) {
		const struct vertex at = { area_x(a, s, t->at), y };
		const struct text label = text_of(t->label);

		surface->rule(at, at, RULE_TICK);
		put_text(label_start(a, s, t) + width_of(label) / 2, y + 1,
		    ANCHOR_MIDDLE, ROLE_AXIS, label);
	}
	picture.y = y + 1.5;
	if (name.len > 0)
		put_text((a.left + a.right) / 2, picture.y++ + 0.5,
		    ANCHOR_MIDDLE, ROLE_AXIS,
		    fitted(name, a.right - a.left - 1));
}
