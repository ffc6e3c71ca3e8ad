/* What drawdown was asked for, and the parts that do it. */
#ifndef WEIR_CMD_DRAWDOWN_JOB_H
#define WEIR_CMD_DRAWDOWN_JOB_H

#include "cli/command.h"
#include "run/tool.h"
#include "stat/drawdown.h"
#include "summary/report.h"
#include "value/format.h"
#include "value/instant.h"

enum metric {
	METRIC_DRAWDOWN,
	METRIC_CURRENT,
	METRIC_ULCER,
	METRIC_ROWS
};

extern const char *const metric_names[];

/* A series is one value column of one group: group * columns + column. */
struct point {
	size_t series;
	struct instant time;
	struct number value;
};

/* One of the outputs. It sees each series' points in time order. */
struct view {
	void (*start)(void);
	void (*see)(const struct point *, enum step, const struct drawdown *);
	void (*finish)(void);
};

extern const struct view figures_view, episodes_view, series_view, plot_view;

extern struct job {
	struct groups groups;
	struct list time, values; /* with no time, rows are numbered */
	enum basis basis;
	bool streaming;   /* rows are folded as they come */
	bool input_order; /* and their times, if any, are only labels */
	bool worst_only;  /* nothing but the plain figure is wanted */
	bool ascii;
	size_t memory, top;
	struct picks metrics;
	const struct view *view;
} job;

/* read.c: rows to points. */
extern const struct tool reader;

/* order.c: points in any order to points in time order. */
#define POINTS_AT_ONCE 256
void order_add(const struct point *, size_t count);
void order_finish(void);

/* fold.c: points in time order to steps, for the view. */
bool fold_is_in_order(const struct point *);
void fold(const struct point *, const char *(*locate)(void));
void fold_require_any(void);
const struct drawdown *fold_result(size_t series);

/* labels.c: what the views have in common. */
void start_report(const char *const *headings, size_t count, bool may_be_bare);
void report_series(size_t series);
void report_time(struct instant);
void report_depth(double);
const char *series_shown(size_t series);

/* Where a series comes in the output, and the converse, once all input is read.
 */
size_t series_count(void);
size_t series_rank(size_t series);
size_t series_at_rank(size_t rank);

#endif
