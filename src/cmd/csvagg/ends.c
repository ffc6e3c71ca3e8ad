/* first and last: by input order, or with -t, by time. */

#include "cli/options/shared.h"
#include "cmd/csvagg/csvagg.h"

INLINE void
keep(struct buffer *kept, struct text text)
{
	kept->len = 0;
	buffer_add_padded(kept, text);
}

INLINE void
keep_by_order(struct accumulator_instance *instance,
    const struct step_input *input, bool last)
{
	struct buffer *const kept = instance->states;

	for (size_t i = 0; i < input->count; i++) {
		const struct text text = text_at(input->inputs[0]->items, i);

		if (text.len > 0 && (last || kept[input->ids[i]].len == 0))
			keep(&kept[input->ids[i]], text);
	}
}

static void
keep_first(
    struct accumulator_instance *instance, const struct step_input *input)
{
	keep_by_order(instance, input, false);
}

static void
keep_last(struct accumulator_instance *instance, const struct step_input *input)
{
	keep_by_order(instance, input, true);
}

struct timed {
	struct buffer kept; /* first, for kept_result */
	struct instant time;
};

INLINE void
keep_by_time(struct accumulator_instance *instance,
    const struct step_input *input, int side)
{
	const struct instant *const times = input->extra->items;
	const int tie = timing->ties == TIES_REVERSE ? -1 : 1;
	struct timed *const all = instance->states;

	for (size_t i = 0; i < input->count; i++) {
		const struct text text = text_at(input->inputs[0]->items, i);
		struct timed *const own = &all[input->ids[i]];
		const int order = instant_compare(times[i], own->time);

		if (text.len > 0 &&
		    (own->kept.len == 0 ||
			(order != 0 ? order : tie) == side)) {
			keep(&own->kept, text);
			own->time = times[i];
		}
	}
}

static void
keep_earliest(
    struct accumulator_instance *instance, const struct step_input *input)
{
	keep_by_time(instance, input, -1);
}

static void
keep_latest(
    struct accumulator_instance *instance, const struct step_input *input)
{
	keep_by_time(instance, input, 1);
}

static const struct accumulator earliest_keeper = { sizeof(struct timed),
	keep_earliest };
static const struct accumulator latest_keeper = { sizeof(struct timed),
	keep_latest };

const struct accumulator first_keeper = { sizeof(struct buffer), keep_first,
	&earliest_keeper };
const struct accumulator last_keeper = { sizeof(struct buffer), keep_last,
	&latest_keeper };

struct value
kept_result(const struct final_input *o)
{
	const struct buffer *const kept = o->states[0];

	return kept->len > 0 ? value_of_text(buffer_text(kept)) : NO_VALUE;
}
