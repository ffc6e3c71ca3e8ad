/*
 * Pictures, as text or as SVG. A picture is a title and some charts, one below
 * another. A tool draws at most one picture, on the main thread. Every text may
 * be a user's, and is made safe here.
 */
#ifndef WEIR_PLOT_CHART_H
#define WEIR_PLOT_CHART_H

#include "plot/outline.h"

#define MAX_SERIES 8
#define MAX_BARS 1000
#define MAX_BINS 1000

struct plot_style {
	bool svg, ascii, coloured;
	size_t width; /* of text, in columns */
};

struct line_series {
	struct text name;
	const struct outline *outline; /* it must have a point */
};

/* Lines that share a scale. If there are several, they get a legend. */
struct panel {
	struct text heading; /* may be empty */
	const struct line_series *lines;
	size_t count;
	bool log;
	bool is_depth;    /* a short panel, shaded from zero down to its line */
	const char *unit; /* follows each label */
};

/* Panels that share a time axis. */
struct line_chart {
	const struct panel *panels;
	size_t panel_count;
	struct text time_name;

	/*
	 * Lettered times. A band runs from the first to the last, or to the
	 * end.
	 */
	struct chart_mark {
		char letter;
		struct instant time;
	} marks[3];
	size_t mark_count;
	bool band_is_open;
};

struct bar {
	struct text label;
	double value;
};

/* The counts of values in bins of equal width, on a plain or a log scale. */
struct histogram {
	double low, high;
	bool log;
	size_t bins;
	uint64_t counts[MAX_BINS];
};

/* `style` must last until the picture is finished. A text may be empty. */
void picture_start(const struct plot_style *style, struct text title);
void picture_add_lines(const struct line_chart *chart);
void picture_add_bars(
    struct text heading, const struct bar *bars, size_t count, bool log);
void picture_add_histogram(struct text heading, const struct histogram *h);
void picture_add_caption(struct text lines);
void picture_finish(struct buffer *out);

/* Chooses bins for values from `low` to `high`. With 0 bins, they are round. */
void histogram_start(struct histogram *h, double low, double high,
    size_t values, size_t bins, bool log);
void histogram_add(struct histogram *h, double value);

#endif
