/*
 * What drawdown's files share. A series is one value column of one group, and
 * its number is (group * job.values.count + column).
 */
#ifndef WEIR_DRAWDOWN_DRAWDOWN_H
#define WEIR_DRAWDOWN_DRAWDOWN_H

#include "cli/options/shared.h"
#include "lib/stat/drawdown.h"
#include "plot/chart.h"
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
	size_t unit;     /* the enum unit of --returns */
	size_t per_year; /* rows in a year, or 0 to go by the dates */
	struct plot_style style;
	bool log;
	size_t top; /* 0 for all episodes */
	struct picks metrics;
	unsigned traits; /* the union of those metrics' traits */
} job;

/* The inputs of every accumulator here: values, and their times. */
#define POINT_INPUTS                      \
	{                                 \
		TYPE_NUMBER, TYPE_INSTANT \
	}

/*
 * A kind of output. `start` adds its columns to the summary before the run, and
 * `finish` writes what remains afterwards.
 */
struct view {
	void (*start)(void);
	void (*finish)(void);
};

extern const struct view metrics_view, episodes_view, series_view, plot_view;

/* A metric's traits. */
enum {
	IS_TIME = 1,
	IS_LENGTH = 2,      /* a length of time */
	IS_YEARLY = 4,      /* a rate per year */
	NEEDS_CLOCK = 8,    /* it compares a date with the present */
	NEEDS_PERCENT = 16, /* it cannot go with --absolute */
	IS_GROWTH = 32      /* it compares the last level with the first */
};

INLINE bool
has_trait(unsigned traits)
{
	return (job.traits & traits) != 0;
}

/* metrics.c. The table ends with a zeroed row. */
extern const struct metric metrics[MAX_PICKS];

/* Sets job.traits, and refuses options that the metrics cannot go with. */
void check_metrics(void);

/* growth.c */
extern const struct accumulator ends_accumulator;
extern const struct aggregate return_aggregate, cagr_aggregate, age_aggregate,
    last_time_aggregate;

/* episode_stats.c */
extern const struct aggregate longest_aggregate, underwater_aggregate,
    peak_time_aggregate, trough_time_aggregate, recovery_time_aggregate,
    current_peak_time_aggregate;

/* columns.c. `shown` says that the output needs the times, not just order. */
void choose_time(bool shown);
void add_value_nodes(void);

/*
 * Converts an instant_distance to days, or to the time column's own units if
 * `sample`, which is any of its times, is a plain number.
 */
struct value length_result(
    int128 length, struct instant sample, const struct final_input *in);

/* series_rows.c. Added rows wait, until there are many or they are written. */
void add_series_row(
    uint32_t series, struct instant time, const struct drawdown *d);
void write_series_rows(void);

/* view.c. Ends the tool if no row had a value. */
void require_value(void);

void refuse_peak(const struct step_input *in, size_t index);

/*
 * For a step: adds point `i` to its series, and stores the move in *step.
 * Returns false if the point was refused, and the step must then return.
 */
INLINE bool
add_point(struct drawdown *d, const struct step_input *in,
    const struct number *values, size_t i, enum drawdown_move *step)
{
	*step = drawdown_step(d, &job.basis, values[i]);
	if (unlikely(*step == STEP_UNDEFINED))
		refuse_peak(in, i);
	return *step != STEP_UNDEFINED;
}

/* Starts a view that writes its own rows. `headings` ends with NULL. */
void start_table(
    const struct accumulator *accumulator, const char *const *headings);

/* Writes the cells that name a series. */
void write_labels(struct report_rows *rows, uint32_t series);

/* Returns a series' position in the output. All input must have been read. */
size_t series_rank(uint32_t series);

#endif
