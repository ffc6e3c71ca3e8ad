/*
 * The parts of a summary's map and commit that pass its rows through a
 * timeline.
 */
#ifndef WEIR_SUMMARY_SERIES_H
#define WEIR_SUMMARY_SERIES_H

#include "query/summary/summary.h"

/* What the map leaves for the commit. */
struct series_rows {
	struct instant *times;
	bool rising;     /* as in struct points */
	bool all_filled; /* one value column, with no value missing */
};

/* Makes a timeline that hands its points to the summary's accumulators. */
struct timeline *series_timeline(struct summary *s);

/* Reads the times. `calls` has the kernels' results. False is a cell error. */
bool series_map(const struct summary *s, struct batch *batch,
    const struct kernel_call *calls, struct series_rows *rows);

/* Adds a point to the timeline for each value. `ids` has each row's group. */
void series_commit(struct summary *s, struct batch *batch,
    const struct kernel_call *calls, const uint32_t *ids,
    const struct series_rows *rows);

#endif
