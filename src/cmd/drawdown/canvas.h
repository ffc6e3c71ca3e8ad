/* A grid of dots, shown as Braille characters or in ASCII. */
#ifndef WEIR_DRAWDOWN_CANVAS_H
#define WEIR_DRAWDOWN_CANVAS_H

#include "lib/base/buffer.h"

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
