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

#endif
