/* What csvplot's files share. */
#ifndef WEIR_CSVPLOT_CSVPLOT_H
#define WEIR_CSVPLOT_CSVPLOT_H

#include "engine/group/groups.h"
#include "plot/chart.h"
#include "query/series/times.h"

/* The values of one column in one group. Only one of the last three is used. */
struct drawn_series {
	uint32_t group;
	size_t column; /* an index into job.values */
	struct outline outline;
	struct buffer bars;   /* of struct bar */
	struct buffer values; /* of double */
};

extern struct plot_job {
	enum chart_kind {
		CHART_LINES,
		CHART_BARS,
		CHART_HISTOGRAM
	} kind;
	bool log;
	size_t bins; /* 0 unless --histogram has a value */
	const char *title;
	struct plot_style style;

	struct table table;
	struct time_order time;
	struct groups groups; /* for bars, these give the labels */
	struct list values;
	bool guesses_values; /* `values` may include columns of text */

	struct drawn_series series[MAX_SERIES];
	size_t series_count;
} job;

/* columns.c. Chooses the columns that the options have left open. */
void guess_columns(void);

/* gather.c. Reads the input into job.series. */
void gather_series(void);

/* Returns a group's names, in new memory. */
struct text group_title(uint32_t id);

/* draw.c */
void draw_picture(struct buffer *out);

#endif
