/* Follows a drawdown's steps to record its episodes. */

#include "lib/stat/episode.h"

bool
episode_follow(struct episode *episode, const struct drawdown *d,
    const struct basis *basis, enum drawdown_move step, struct instant time,
    struct episode *ended)
{
	if (step == STEP_WITHIN)
		return false;
	const struct landmark here = { time, d->rows,
		drawdown_level(d, basis, d->last) };

	if (step == STEP_DEEPER) {
		episode->peak.level = drawdown_level(d, basis, d->peak);
		episode->trough = here;
		episode->depth = drawdown_current(d, basis);
		return false;
	}
	*ended = *episode;
	ended->recovery = here;
	*episode = (struct episode){ .peak = here };
	return step == STEP_RECOVERED;
}
