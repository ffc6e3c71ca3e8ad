/* drawdown's picture of a series and of its falls. */
#ifndef WEIR_PLOT_FALLS_H
#define WEIR_PLOT_FALLS_H

#include "lib/stat/episode.h"
#include "plot/chart.h"

#define MAX_STRETCHES 4096

/* A run of consecutive rows, with its last and extreme levels and depths. */
struct stretch {
	struct instant time; /* of the first row */
	double last, low, high;
	double last_depth, deepest;
};

struct falls {
	struct text name, time_name;
	size_t decimals;           /* of a depth */
	bool absolute, timed, log; /* without times, a time is a row's number */

	struct stretch stretches[MAX_STRETCHES];
	size_t count;
	uint64_t rows, rows_each; /* in all, and in a full stretch */
	struct instant last_time;
	struct episode worst;
};

/* Appends the drawing to `out`. There must be a row. Call it once. */
void falls_as_text(struct buffer *out, const struct falls *chart,
    const struct plot_style *style);

/* Appends some lines that describe the worst episode. */
void falls_caption(struct buffer *out, const struct falls *chart);

#endif
