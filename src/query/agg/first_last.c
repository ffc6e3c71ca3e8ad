/*
 * A group's first and last text that is not missing, by input order or by time.
 */

#include "query/agg/library.h"

struct timed_text {
	struct buffer kept; /* first, so that final_kept can find it */
	struct instant time;
};

INLINE void
keep(struct buffer *kept, struct text text)
{
	kept->len = 0;
	buffer_add_padded(kept, text);
}

INLINE void
keep_by_order(struct accumulator_instance *instance,
    const struct step_input *in, bool last)
{
	const struct text *const texts = vector_texts(in->vectors[0]);
	struct buffer *const states = instance->states;

	for (size_t i = 0; i < in->count; i++)
		if (texts[i].len > 0 && (last || states[in->ids[i]].len == 0))
			keep(&states[in->ids[i]], texts[i]);
}

/* `side` is -1 to keep the earliest, and 1 to keep the latest. */
INLINE void
keep_by_time(struct accumulator_instance *instance, const struct step_input *in,
    int side)
{
	const struct text *const texts = vector_texts(in->vectors[0]);
	const struct instant *const times = vector_instants(in->vectors[1]);
	const int tie = in->time->ties == TIES_REVERSE ? -1 : 1;
	struct timed_text *const states = instance->states;

	for (size_t i = 0; i < in->count; i++) {
		struct timed_text *const state = &states[in->ids[i]];
		const int order = instant_compare(times[i], state->time);

		if (texts[i].len > 0 &&
		    (state->kept.len == 0 ||
			(order != 0 ? order : tie) == side)) {
			keep(&state->kept, texts[i]);
			state->time = times[i];
		}
	}
}

static void
keep_first(struct accumulator_instance *instance, const struct step_input *in)
{
	keep_by_order(instance, in, false);
}

static void
keep_last(struct accumulator_instance *instance, const struct step_input *in)
{
	keep_by_order(instance, in, true);
}

static void
keep_earliest(
    struct accumulator_instance *instance, const struct step_input *in)
{
	keep_by_time(instance, in, -1);
}

static void
keep_latest(struct accumulator_instance *instance, const struct step_input *in)
{
	keep_by_time(instance, in, 1);
}

static const struct accumulator earliest = { { TYPE_TEXT, TYPE_INSTANT },
	sizeof(struct timed_text), keep_earliest };
static const struct accumulator latest = { { TYPE_TEXT, TYPE_INSTANT },
	sizeof(struct timed_text), keep_latest };
static const struct accumulator first = { { TYPE_TEXT }, sizeof(struct buffer),
	keep_first, .timed = &earliest };
static const struct accumulator last = { { TYPE_TEXT }, sizeof(struct buffer),
	keep_last, .timed = &latest };

static struct value
final_kept(const struct final_input *in)
{
	const struct buffer *const kept = in->states[0];

	return kept->len > 0 ? value_of_text(buffer_text(kept)) : NO_VALUE;
}

const struct aggregate first_aggregate = { { &first }, TYPE_TEXT, final_kept };
const struct aggregate last_aggregate = { { &last }, TYPE_TEXT, final_kept };
