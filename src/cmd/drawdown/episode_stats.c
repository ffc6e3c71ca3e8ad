/* The metrics that follow a series from episode to episode. */

#include "cmd/drawdown/job.h"
#include "lib/stat/episode.h"

struct episode_stats {
	struct drawdown drawdown;
	struct episode open, worst; /* the worst of those that have ended */

	/* Where the open episode started, and where the series stands. */
	struct instant since, last;
	int128 longest; /* of those that have ended */
};

static void
add_episode_stats(
    struct accumulator_instance *instance, const struct step_input *input)
{
	const bool timed = job.series.time.columns.count > 0;
	struct episode_stats *const all = instance->states;
	struct episode ended;
	enum drawdown_move step;

	for (size_t i = 0; i < input->count; i++) {
		struct episode_stats *const s = &all[input->ids[i]];

		if (!add_point(&s->drawdown, input, i, &step))
			return;
		/* The rows of other series make this one no longer. */
		s->last = timed ?
		    input->points->times[i] :
		    instant_at((int64_t)s->drawdown.rows, 0, GRAIN_NUMBER);
		if (episode_follow(&s->open, &s->drawdown, &job.basis, step,
			input->points->times[i], &ended)) {
			const int128 length =
			    instant_distance(s->since, s->last);

			s->longest = MAX(s->longest, length);
			if (ended.depth > s->worst.depth)
				s->worst = ended;
		}
		if (!s->drawdown.falling || s->drawdown.rows == 1)
			s->since = s->last;
	}
}

const struct accumulator episode_stats_accumulator = {
	sizeof(struct episode_stats), add_episode_stats
};

static struct value
at_least(int128 length, const struct final_input *o)
{
	const struct episode_stats *const s = o->states[0];

	if (s->drawdown.rows == 0)
		return NO_VALUE;
	const int128 open = instant_distance(s->since, s->last);

	return length_result(MAX(length, open), s->last, o);
}

struct value
longest_result(const struct final_input *o)
{
	const struct episode_stats *const s = o->states[0];

	return at_least(s->longest, o);
}

struct value
underwater_result(const struct final_input *o)
{
	return at_least(0, o);
}

static const struct episode *
worst_episode(const struct final_input *o)
{
	const struct episode_stats *const s = o->states[0];

	return s->open.depth > s->worst.depth ? &s->open : &s->worst;
}

struct value
peak_time_result(const struct final_input *o)
{
	return instant_value(worst_episode(o)->peak.time);
}

struct value
trough_time_result(const struct final_input *o)
{
	return instant_value(worst_episode(o)->trough.time);
}

struct value
recovery_time_result(const struct final_input *o)
{
	return instant_value(worst_episode(o)->recovery.time);
}
