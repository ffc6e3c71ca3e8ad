/*
 * The back end for SVG. The file has no script, and refers to nothing outside.
 */

#include <math.h>

#include "lib/base/markup.h"
#include "lib/base/utf8.h"
#include "lib/unicode/unicode.h"
#include "plot/surface.h"

/* In pixels. A column is as wide as a digit of the widest common font. */
#define COLUMN 7.7
#define LINE 18.0
#define BORDER 14.0
#define TITLE_SIZE 1.25 /* times the usual 12 pixels */

/*
 * Okabe and Ito's colours for colour-blind readers, with grey for their yellow.
 */
static const char *const colours[] = { "#0072b2", "#e69f00", "#009e73",
	"#d55e00", "#cc79a7", "#56b4e9", "#000000", "#888888", "#0072b2",
	"#d55e00" };

/*
 * Paths from a marker's centre. The later series have the same shapes, hollow.
 */
static const char *const shapes[] = {
	"m-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0-6.8 0", "m-3-3h6v6h-6",
	"m0-4.2l4 7h-8", "m0-4.3l4.3 4.3l-4.3 4.3l-4.3-4.3"
};

static struct buffer body;

static double
px(double x)
{
	return BORDER + x * COLUMN;
}

static double
py(double y)
{
	return BORDER + y * LINE;
}

static void
start(const struct plot_style *style)
{
	(void)style;
}

/* The viewer's font is unknown, so this errs on the wide side. */
static double
character_width(uint32_t point)
{
	if (point_width(point) != 1)
		return 0.8 * (double)point_width(point);
	if (point >= 0x80)
		return point >= 0x430 && point <= 0x45f ? 1.15 : 1.45;
	if (is_one_of((char)point, " !'(),-./:;I[]fijlrt|"))
		return 0.65;
	if (is_one_of((char)point, "#%&+<=>@MW^mw~"))
		return 1.55;
	return point >= 'A' && point <= 'Z' ? 1.2 : 1;
}

static double
measure(struct text text, enum text_role role)
{
	double width = 0;

	while (text.len > 0)
		width += character_width(utf8_take(&text));
	/* A title is bold as well as larger. */
	return role == ROLE_TITLE ? width * TITLE_SIZE * 1.15 : width;
}

static void
draw_text(
    struct vertex at, enum anchor anchor, enum text_role role, struct text text)
{
	static const char *const anchors[] = { "", " text-anchor=\"middle\"",
		" text-anchor=\"end\"" };
	static const char *const roles[] = { "",
		" font-size=\"15\" font-weight=\"bold\"", " fill=\"#555\"" };

	buffer_printf(&body, "<text x=\"%.1f\" y=\"%.1f\"%s%s>", px(at.x),
	    py(at.y) + 4.2, anchors[anchor], roles[role]);
	add_markup_text(&body, text);
	buffer_add_string(&body, "</text>\n");
}

static void
draw_rule(struct vertex from, struct vertex to, enum rule_kind kind)
{
	static const char *const shades[] = { "#e4e4e4", "#999", "#777",
		"#777" };

	/* A thin line is sharp only in the middle of a pixel. */
	buffer_printf(&body,
	    "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\"/>\n",
	    floor(px(from.x)) + 0.5, floor(py(from.y)) + 0.5,
	    floor(px(to.x)) + 0.5,
	    floor(py(to.y)) + (kind == RULE_TICK ? 4.5 : 0.5), shades[kind]);
}

static void
draw_box(struct vertex a, struct vertex b, enum box_kind kind)
{
	const double width = fabs(b.x - a.x) * COLUMN;
	const double gap = kind == BOX_COLUMN && width > 4 ? 1 : 0;

	buffer_printf(&body,
	    "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"/>\n",
	    px(MIN(a.x, b.x)) + gap, py(a.y), width - gap,
	    MAX((b.y - a.y) * LINE, 1),
	    kind == BOX_BAND ? "#fbeee5" : colours[0]);
}

static void
draw_line(const struct vertex *vertices, size_t count, size_t series)
{
	const bool shaded = series == DEPTH_SERIES;

	buffer_printf(&body,
	    "<polyline fill=\"%s\" fill-opacity=\"0.35\" stroke=\"%s\" stroke-width=\"%s\" points=\"",
	    shaded ? colours[series] : "none", colours[series],
	    shaded || count > 500 ? "1" : "1.7");
	for (size_t i = 0; i < count; i++)
		buffer_printf(&body, "%.1f,%.1f%s", px(vertices[i].x),
		    py(vertices[i].y),
		    i + 1 == count  ? "\"/>\n" :
			i % 10 == 9 ? "\n" :
				      " ");
}

static void
draw_marker(struct vertex at, size_t series)
{
	const bool hollow = series >= LENGTH(shapes);

	buffer_printf(&body,
	    "<path d=\"M%.1f %.1f%sz\" fill=\"%s\" stroke=\"%s\" stroke-width=\"%s\"/>\n",
	    px(at.x), py(at.y), shapes[series % LENGTH(shapes)],
	    hollow ? "#fff" : colours[series],
	    hollow ? colours[series] : "#fff", hollow ? "1.4" : "0.6");
}

static void
finish_svg(struct buffer *out, struct vertex size, struct text title)
{
	const double width = ceil(px(size.x) + BORDER),
		     height = ceil(py(size.y) + BORDER);

	buffer_printf(out,
	    "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" viewBox=\"0 0 %.0f %.0f\" role=\"img\"\n"
	    " font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\" fill=\"#222\" stroke-linejoin=\"round\">\n",
	    width, height, width, height);
	if (title.len > 0) {
		buffer_add_string(out, "<title>");
		add_markup_text(out, title);
		buffer_add_string(out, "</title>\n");
	}
	buffer_printf(out,
	    "<rect width=\"%.0f\" height=\"%.0f\" fill=\"#fff\"/>\n", width,
	    height);
	buffer_add(out, buffer_text(&body));
	buffer_add_string(out, "</svg>\n");
}

const struct surface svg_surface = { false, 7, start, measure, draw_text,
	draw_rule, draw_box, draw_line, draw_marker, finish_svg };
