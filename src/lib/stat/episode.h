/* The story of one fall: its peak, its trough and its recovery. */
#ifndef WEIR_STAT_EPISODE_H
#define WEIR_STAT_EPISODE_H

#include "lib/stat/drawdown.h"
#include "lib/value/instant.h"

struct landmark {
	struct instant time;
	uint64_t row; /* from 1; a starting level is row 0 */
	double level;
};

/* A zeroed one is ready for a series' first row. */
struct episode {
	struct landmark peak, trough;
	struct landmark recovery; /* row 0 while it is open */
	double depth;
};

/* Follows a step that the drawdown has taken. If that ends a fall, tells it. */
bool episode_follow(struct episode *, const struct drawdown *,
    const struct basis *, enum drawdown_move, struct instant,
    struct episode *ended);

#endif
