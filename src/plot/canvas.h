/* A grid of dots. A Braille character holds 2 by 4 of them, and ASCII one. */
#ifndef WEIR_PLOT_CANVAS_H
#define WEIR_PLOT_CANVAS_H

#include "lib/base/buffer.h"

struct canvas {
	size_t columns, lines; /* in characters */
	size_t width, height;  /* in dots */
	unsigned char *cells;
};

struct canvas canvas_new(size_t columns, size_t lines, bool ascii);

/* Sets a dot, counted from the top left. Returns the index of its cell. */
size_t canvas_set(struct canvas *c, size_t x, size_t y);

/* Appends one character. In ASCII, a dot is shown as `ascii`. */
void canvas_add_cell(struct buffer *out, const struct canvas *c, size_t column,
    size_t line, char ascii);

#endif
