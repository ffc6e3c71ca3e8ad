/* A series reduced for drawing. plot.c fills it in, and chart.c draws it. */
#ifndef WEIR_DRAWDOWN_CHART_H
#define WEIR_DRAWDOWN_CHART_H

#include "lib/base/buffer.h"
#include "lib/stat/episode.h"

#define MAX_STRETCHES 4096

/* A run of consecutive rows, with its last and extreme levels and depths. */
struct stretch {
	struct instant time; /* of the first row */
	double last, low, high;
	double last_depth, deepest;
};

struct chart {
	struct stretch stretches[MAX_STRETCHES];
	size_t count;
	uint64_t rows, rows_each; /* in all, and in a full stretch */
	struct instant last_time;
	struct episode worst;
};

/* Appends the drawing to `out`. The chart must have a row. Call it once. */
void draw_chart(struct buffer *out, const struct chart *chart);

#endif
