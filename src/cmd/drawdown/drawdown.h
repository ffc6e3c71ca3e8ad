/* What drawdown was asked for, and the parts that do it. */
#ifndef WEIR_DRAWDOWN_DRAWDOWN_H
#define WEIR_DRAWDOWN_DRAWDOWN_H

#include "cli/options/shared.h"
#include "lib/stat/drawdown.h"
#include "query/summary/results.h"

enum unit {
	UNIT_UNSTATED,
	UNIT_PERCENT,
	UNIT_FRACTION
};

extern struct drawdown_job {
	struct summary summary;
	struct series series;
	struct list values;
	struct basis basis;
	size_t unit;     /* of returns */
	size_t per_year; /* rows; or 0, to go by the dates */
	bool ascii;
	size_t top;
	struct picks metrics;
	unsigned traits; /* of all those */
} job;

#define POINT_INPUTS                      \
	{                                 \
		TYPE_NUMBER, TYPE_INSTANT \
	}

/* One of the outputs: it adds its measures, and writes what they found. */
struct view {
	void (*start)(void);
	void (*finish)(void);
};

extern const struct view metrics_view, episodes_view, series_view, plot_view;

/* A metric's traits. */
enum {
	IS_TIME = 1,
	IS_LENGTH = 2,
	IS_YEARLY = 4,
	NEEDS_CLOCK = 8,
	NEEDS_PERCENT = 16
};

INLINE bool
has_trait(unsigned traits)
{
	return (job.traits & traits) != 0;
}

/* figures.c. The table ends with a zeroed row. */
extern const struct metric metrics[MAX_PICKS];
void check_metrics(void);

/* growth.c: from a series' first and last points. */
extern const struct accumulator ends_accumulator;
extern const struct aggregate return_aggregate, cagr_aggregate, age_aggregate,
    last_time_aggregate;

/* story.c: from its episodes. */
extern const struct aggregate longest_aggregate, underwater_aggregate,
    peak_time_aggregate, trough_time_aggregate, recovery_time_aggregate;

/* time.c. `shown`: the output needs the times, and not just their order. */
void choose_time(bool shown);

/* A length in days, or in the units of a time that is a number. */
struct value length_result(
    int128, struct instant sample, const struct final_input *);

/* values.c: gives the summary a node for each column's values. */
void add_value_nodes(void);

void require_value(void);

/* walk.c: what the views have in common. */
void refuse_peak(const struct step_input *, size_t index);

/* Takes a point into its series. False if that has been refused. */
INLINE bool
add_point(struct drawdown *d, const struct step_input *input,
    const struct number *values, size_t i, enum drawdown_move *step)
{
	*step = drawdown_step(d, &job.basis, values[i]);
	if (unlikely(*step == STEP_UNDEFINED))
		refuse_peak(input, i);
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
