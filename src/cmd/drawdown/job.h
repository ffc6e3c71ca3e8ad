/* What drawdown was asked for, and the parts that do it. */
#ifndef WEIR_CMD_DRAWDOWN_JOB_H
#define WEIR_CMD_DRAWDOWN_JOB_H

#include "stat/drawdown.h"
#include "summary/results.h"

extern struct job {
	struct summary summary;
	struct series series;
	struct list values;
	enum basis basis;
	bool ascii;
	size_t top;
	struct picks metrics;
	bool has_values; /* some row had one */
} job;

/* One of the outputs: it adds its measures, and writes what they found. */
struct view {
	void (*start)(void);
	void (*finish)(void);
};

extern const struct view figures_view, episodes_view, series_view, plot_view;

/* figures.c. The table ends with a zeroed row. */
extern const struct metric metrics[MOST_PICKS];

/* time.c. `shown`: the output needs the times, and not just their order. */
void choose_time(bool shown);

/* values.c: gives the summary a node for each column's values. */
void values_start(void);
void require_value(void);

/* walk.c: what the views have in common. */
void refuse_peak(const struct feed *, size_t index);

/* Takes a point into its series. False if that has been refused. */
INLINE bool
walk(struct drawdown *d, const struct feed *feed, size_t i, enum step *step)
{
	const struct number *const values = feed->points->payloads;

	*step = drawdown_step(d, job.basis, values[i]);
	if (unlikely(*step == STEP_UNDEFINED))
		refuse_peak(feed, i);
	return *step != STEP_UNDEFINED;
}

/* For a view that writes its own rows. The headings end with NULL. */
void start_table(const struct accumulator *, const char *const *headings);
void write_labels(struct report_rows *, uint32_t series);

/* The cell that the limits judge. */
void write_depth(struct report_rows *, double);

/* Where a series comes in the output, once all input is read. */
size_t series_rank(uint32_t series);

#endif
