/*
 * Running the accumulators of a summary that is not a series.
 *
 * Only one thread at a time can commit, so the map does what it can of their
 * work. In a table that is sorted by its groups, most groups begin within one
 * batch. Their states start from zero, so the map can compute them, and the
 * commit only copies them. That is exact, since the same step sees the same
 * rows in the same order.
 */
#ifndef WEIR_SUMMARY_STEPS_H
#define WEIR_SUMMARY_STEPS_H

#include "query/summary/summary.h"

/* What the map leaves for the commit. It is zeroed at first, and reused. */
struct step_scratch {
	struct instance_scratch {
		struct buffer states, prepared;
	} * instances;

	/* The map has stepped this many runs, which end the batch. */
	size_t run_count;
	const struct new_key *runs;
};

/* `calls` has the kernels' results, and `grouping` is from groups_map. */
void steps_map(const struct summary *s, struct batch *batch,
    const struct kernel_call *calls, const struct group_scratch *grouping,
    struct step_scratch *own);

/* Call it after groups_commit, once every group has its states. */
void steps_commit(struct summary *s, const struct batch *batch,
    const struct kernel_call *calls, const uint32_t *ids,
    struct step_scratch *own);

#endif
