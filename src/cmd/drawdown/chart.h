/* A series thinned for drawing, and its drawing. */
#ifndef WEIR_DRAWDOWN_CHART_H
#define WEIR_DRAWDOWN_CHART_H

#include "lib/base/buffer.h"
#include "lib/stat/episode.h"

#define MAX_STRETCHES 4096

/* Some consecutive rows, with their extremes. */
struct stretch {
	struct instant time; /* of the first */
	double last, low, high;
	double last_depth, deepest;
};

struct chart {
	struct stretch stretches[MAX_STRETCHES];
	size_t count;
	uint64_t rows, rows_each;
	struct instant last_time;
	struct episode worst;
};

void draw_chart(struct buffer *, const struct chart *);

/* A grid of dots, shown as Braille characters or in ASCII. */

struct canvas {
	size_t columns, lines; /* characters */
	size_t width, height;  /* dots */
	char ascii;            /* what stands for a dot, or NUL for Braille */
	unsigned char *cells;
};

struct canvas canvas_new(size_t columns, size_t lines, char ascii);

/* Sets the dots from one height to another, both counted from the top. */
void canvas_stroke(struct canvas *, size_t x, size_t from, size_t to);
void canvas_add_cell(
    struct buffer *, const struct canvas *, size_t column, size_t line);

#endif
