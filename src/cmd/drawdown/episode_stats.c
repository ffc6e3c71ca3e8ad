/* The metrics that follow a series from episode to episode. */

#include "cmd/drawdown/drawdown.h"
#include "lib/stat/episode.h"

struct episode_stats {
	struct drawdown drawdown;
	struct episode open, worst; /* `worst` is among the ended episodes */

	/* The times of the latest peak and of the latest point. */
	struct instant since, last;
	int128 longest; /* among the ended episodes */
};

static void
add_stats(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct number *const values = vector_numbers(in->vectors[0]);
	const struct instant *const times = vector_instants(in->vectors[1]);
	const bool timed = job.series.time.columns.count > 0;
	struct episode_stats *const all = instance->states;
	struct episode ended;
	enum drawdown_move step;

	for (size_t i = 0; i < in->count; i++) {
		struct episode_stats *const s = &all[in->ids[i]];

		if (!add_point(&s->drawdown, in, values, i, &step))
			return;
		/* Without times, count only this series' own rows. */
		s->last = timed ?
		    times[i] :
		    instant_at((int64_t)s->drawdown.rows, 0, GRAIN_NUMBER);
		if (episode_follow(&s->open, &s->drawdown, &job.basis, step,
			times[i], &ended)) {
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

static const struct accumulator stats_accumulator = { POINT_INPUTS,
	sizeof(struct episode_stats), add_stats };

/* Returns `length` or the open episode's length, whichever is greater. */
static struct value
max_with_open(int128 length, const struct final_input *in)
{
	const struct episode_stats *const s = in->states[0];

	if (s->drawdown.rows == 0)
		return NO_VALUE;
	const int128 open = instant_distance(s->since, s->last);

	return length_result(MAX(length, open), s->last, in);
}

static struct value
final_longest(const struct final_input *in)
{
	const struct episode_stats *const s = in->states[0];

	return max_with_open(s->longest, in);
}

const struct aggregate longest_aggregate = { { &stats_accumulator },
	TYPE_NUMBER, final_longest };

static struct value
final_underwater(const struct final_input *in)
{
	return max_with_open(0, in);
}

const struct aggregate underwater_aggregate = { { &stats_accumulator },
	TYPE_NUMBER, final_underwater };

static const struct episode *
worst_episode(const struct final_input *in)
{
	const struct episode_stats *const s = in->states[0];

	return s->open.depth > s->worst.depth ? &s->open : &s->worst;
}

static struct value
final_peak_time(const struct final_input *in)
{
	return instant_value(worst_episode(in)->peak.time);
}

const struct aggregate peak_time_aggregate = { { &stats_accumulator },
	TYPE_NUMBER_OR_DATE, final_peak_time };

static struct value
final_trough_time(const struct final_input *in)
{
	return instant_value(worst_episode(in)->trough.time);
}

const struct aggregate trough_time_aggregate = { { &stats_accumulator },
	TYPE_NUMBER_OR_DATE, final_trough_time };

static struct value
final_recovery_time(const struct final_input *in)
{
	return instant_value(worst_episode(in)->recovery.time);
}

const struct aggregate recovery_time_aggregate = { { &stats_accumulator },
	TYPE_NUMBER_OR_DATE, final_recovery_time };

static struct value
final_current_peak_time(const struct final_input *in)
{
	const struct episode_stats *const s = in->states[0];

	return instant_value(s->open.peak.time);
}

const struct aggregate current_peak_time_aggregate = { { &stats_accumulator },
	TYPE_NUMBER_OR_DATE, final_current_peak_time };
