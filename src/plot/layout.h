/* What the files that lay out charts share. picture.c has the code. */
#ifndef WEIR_PLOT_LAYOUT_H
#define WEIR_PLOT_LAYOUT_H

#include "plot/scale.h"
#include "plot/surface.h"

extern struct picture {
	const struct surface *surface;
	const struct plot_style *style;
	struct text title;
	double width;
	double y; /* the top of what is drawn next */
} picture;

/* The part of the picture in which values are drawn. */
struct area {
	double left, right, top, bottom;
};

INLINE double
area_x(struct area a, const struct axis_scale *s, double value)
{
	return a.left + scale_share(s, value) * (a.right - a.left);
}

INLINE double
area_y(struct area a, const struct axis_scale *s, double value)
{
	return a.bottom - scale_share(s, value) * (a.bottom - a.top);
}

/*
 * Returns a copy of a user's text with control codes as escapes. If it is wider
 * than `width`, its middle is left out, since names often differ at one end.
 */
struct text fitted(struct text text, double width);

double width_of(struct text text);
void put_text(double x, double y, enum anchor anchor, enum text_role role,
    struct text text);

/* Adds a paragraph of a user's text, which is wrapped at spaces. */
void add_paragraph(struct text text, enum text_role role);

/* The usual number of lines for a chart, which grows with the width. */
size_t chart_lines(void);

/* Rounds a vertical scale for about `lines` lines, and returns its height. */
double round_vertical(struct axis_scale *s, size_t lines, double min_step);

/* The width of a vertical scale's labels, each followed by `unit`. */
double labels_width(const struct axis_scale *s, const char *unit);

/*
 * The area for a chart whose labels on the left take `margin`. It has no
 * height.
 */
struct area area_beside(double margin);

void draw_vertical_axis(
    struct area a, const struct axis_scale *s, const char *unit);

/* Whether a horizontal scale has labels, with room between them. */
bool labels_fit(struct area a, const struct axis_scale *s);

/* Gives a horizontal scale of numbers as many ticks as fit. */
void tick_horizontal(struct area a, struct axis_scale *s, double min_step);

/* Draws the axis below the area, and its name unless that is empty. */
void draw_horizontal_axis(
    struct area a, const struct axis_scale *s, struct text name);

#endif
