/* The back end for terminals. Lines are Braille dots, and bars are blocks. */

#include <math.h>

#include "lib/base/memory.h"
#include "lib/unicode/unicode.h"
#include "plot/canvas.h"
#include "plot/surface.h"

#define MAX_DOTTED_LINES 256 /* a title, a legend and two panels */

/* A text starts in one cell, and covers the next ones. It hides any dots. */
static struct plot_cell {
	struct text text;
	unsigned char series; /* plus one, for its colour; or 0 */
	bool has_axis_across, has_axis_down;
} * cells;
static size_t capacity;
static struct canvas canvas;
static struct plot_style style;

/* By series. The last is for a line that has a panel to itself. */
static const char *const markers[] = { "●", "■", "▲", "◆", "○", "□", "△", "◇",
	"●" };
static const char ascii_markers[] = "*o+x#@%=*";
static const int colours[] = { 34, 33, 32, 31, 35, 36, 94, 91, 39 };

static void
start(const struct plot_style *chosen)
{
	style = *chosen;
	canvas = canvas_new(style.width, MAX_DOTTED_LINES, style.ascii);
}

static struct plot_cell *
cell_at(double x, double y)
{
	const size_t column = MIN((size_t)MAX(x, 0), style.width - 1);

	ENLARGE(cells, capacity, ((size_t)y + 1) * style.width);
	return &cells[(size_t)y * style.width + column];
}

static void
put(double x, double y, const char *unicode, const char *ascii)
{
	cell_at(x, y)->text = text_of(style.ascii ? ascii : unicode);
}

static double
measure(struct text text, enum text_role role)
{
	(void)role;
	return (double)text_width(text);
}

static void
draw_text(
    struct vertex at, enum anchor anchor, enum text_role role, struct text text)
{
	const double share = anchor == ANCHOR_END ? 1 :
	    anchor == ANCHOR_MIDDLE               ? 0.5 :
						    0;

	cell_at(at.x - share * measure(text, role), at.y)->text =
	    text_copy(text);
}

/* There is no grid, since it would hide the dots. */
static void
draw_rule(struct vertex from, struct vertex to, enum rule_kind kind)
{
	const bool across = from.y == to.y;

	if (kind == RULE_TICK)
		put(from.x, from.y,
		    cell_at(from.x, from.y)->has_axis_across ? "┬" : "┤", "+");
	if (kind != RULE_AXIS)
		return;
	for (size_t y = (size_t)from.y; y <= (size_t)to.y; y++)
		for (size_t x = (size_t)from.x; x <= (size_t)to.x; x++) {
			struct plot_cell *const cell =
			    cell_at((double)x, (double)y);

			*(across ? &cell->has_axis_across :
				   &cell->has_axis_down) = true;
			if (cell->has_axis_across && cell->has_axis_down)
				put((double)x, (double)y, "└", "+");
			else
				put((double)x, (double)y, across ? "─" : "│",
				    across ? "-" : "|");
		}
}

/*
 * Blocks fill a cell from the left in eighths, but from the right only by half.
 */
static void
draw_bar(double zero, double end, double y)
{
	static const char *const eighths[] = { "▏", "▎", "▍", "▌", "▋", "▊",
		"▉", "█" };
	const bool negative = end < zero;
	const double base = floor(zero + 0.5), length = fabs(end - zero);

	for (int i = 0; i < length; i++) {
		const double part = MIN(length - i, 1);

		if (negative)
			put(MAX(base - 1 - i, floor(end)), y,
			    part > 0.75 ? "█" : "▐", "#");
		else if (!style.ascii || part >= 0.5 || i == 0)
			put(base + i, y,
			    eighths[(size_t)MAX(part * 8 - 0.5, 0)], "#");
	}
}

/*
 * A column rises from the foot of its lowest cell, so that a small one shows.
 */
static void
draw_column(double left, double right, double top, double bottom)
{
	static const char *const eighths[] = { "▁", "▂", "▃", "▄", "▅", "▆",
		"▇", "█" };
	const size_t first = (size_t)(left + 0.5),
		     end = MAX((size_t)(right + 0.5), first + 1);
	const double height = bottom - top + 0.5;

	for (size_t x = first; x < end - (end - first > 2); x++)
		for (int i = 0; i < height; i++) {
			const char *const block = eighths[(size_t)MAX(
			    MIN(height - i, 1) * 8 - 0.5, 0)];
			const struct text drawn =
			    cell_at((double)x, bottom - i)->text;

			/*
			 * Where bins share a cell, the blocks sort by height,
			 * and the higher wins.
			 */
			if (drawn.len == 0 ||
			    text_compare(drawn, text_of(block)) < 0)
				put((double)x, bottom - i, block, "#");
		}
}

static void
draw_box(struct vertex a, struct vertex b, enum box_kind kind)
{
	if (kind == BOX_BAR)
		draw_bar(a.x, b.x, a.y);
	else if (kind == BOX_COLUMN)
		draw_column(a.x, b.x, a.y, b.y);
}

static void
draw_line(const struct vertex *vertices, size_t count, size_t series)
{
	const double across = style.ascii ? 1 : 2, down = style.ascii ? 1 : 4;

	for (size_t i = 0; i < count; i++) {
		const struct vertex a = vertices[i > 0 ? i - 1 : 0],
				    b = vertices[i];
		const double dx = floor(b.x * across) - floor(a.x * across);
		const double dy = floor(b.y * down) - floor(a.y * down);
		const int steps = (int)MAX(MAX(fabs(dx), fabs(dy)), 1);

		for (int step = 0; step <= steps; step++) {
			const double x =
			    floor(a.x * across) + round(dx * step / steps);
			const double y =
			    floor(a.y * down) + round(dy * step / steps);

			canvas_set(&canvas, MIN((size_t)x, canvas.width - 1),
			    (size_t)y);
			cell_at(x / across, y / down)->series =
			    (unsigned char)(series + 1);
		}
	}
}

static void
draw_marker(struct vertex at, size_t series)
{
	struct plot_cell *const cell = cell_at(at.x, at.y);

	cell->text = style.ascii ? (struct text){ &ascii_markers[series], 1 } :
				   text_of(markers[series]);
	cell->series = (unsigned char)(series + 1);
}

static void
add_line(struct buffer *out, size_t y)
{
	for (size_t x = 0; x < style.width;) {
		const struct plot_cell cell = *cell_at((double)x, (double)y);
		const bool coloured = style.coloured && cell.series > 0 &&
		    cell.series <= MAX_SERIES;

		if (coloured)
			buffer_printf(
			    out, "\033[%dm", colours[cell.series - 1]);
		if (cell.text.len > 0)
			buffer_add(out, cell.text);
		else if (cell.series > 0)
			canvas_add_cell(
			    out, &canvas, x, y, ascii_markers[cell.series - 1]);
		else
			buffer_add_byte(out, ' ');
		buffer_add_string(out, coloured ? "\033[0m" : "");
		x += MAX(text_width(cell.text), 1);
	}
	buffer_end_line(out);
}

static void
finish_text(struct buffer *out, struct vertex size, struct text title)
{
	(void)title;
	for (size_t y = 0; y < (size_t)size.y; y++)
		add_line(out, y);
}

const struct surface text_surface = { true, 2, start, measure, draw_text,
	draw_rule, draw_box, draw_line, draw_marker, finish_text };
