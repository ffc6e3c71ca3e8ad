/* Records an episode: the peak, trough and recovery of one fall. */
#ifndef WEIR_STAT_EPISODE_H
#define WEIR_STAT_EPISODE_H

#include "lib/stat/drawdown.h"
#include "lib/value/instant.h"

struct landmark {
	struct instant time;
	uint64_t row; /* counts from 1; a starting level is row 0 */
	double level;
};

/* A zeroed episode is ready for the first row of a series. */
struct episode {
	struct landmark peak, trough;
	struct landmark recovery; /* its row is 0 until the fall ends */
	double depth;
};

/*
 * Updates the open `episode` after drawdown_step has returned `step` for the
 * row at `time`. If that row ends a fall, returns true with the episode in
 * *ended.
 */
bool episode_follow(struct episode *episode, const struct drawdown *d,
    const struct basis *basis, enum drawdown_move step, struct instant time,
    struct episode *ended);

#endif
