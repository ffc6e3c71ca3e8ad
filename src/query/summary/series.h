/* A summary's rows as points on a timeline, and from there to its folds. */
#ifndef WEIR_SUMMARY_SERIES_H
#define WEIR_SUMMARY_SERIES_H

#include "query/summary/summary.h"

/* What a map hands to its commit. */
struct series_rows {
	struct instant *times;
	bool all_filled;
};

/* A series is one lane of one group: group * lanes + lane. */
struct timeline *series_timeline(struct summary *);

bool series_map(const struct summary *, struct batch *,
    const struct kernel_call *, struct series_rows *);
void series_commit(struct summary *, struct batch *, const struct kernel_call *,
    const uint32_t *ids, const struct series_rows *);

#endif
