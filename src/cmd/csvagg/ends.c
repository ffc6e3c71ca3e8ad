/* first and last: by input order, or with -t, by time. */

#include "cmd/csvagg/csvagg.h"

INLINE void
keep(struct buffer *kept, struct text text)
{
	kept->len = 0;
	buffer_add_padded(kept, text);
}

INLINE void
keep_by_order(struct fold *fold, const struct feed *feed, bool last)
{
	struct buffer *const kept = fold->states;

	for (size_t i = 0; i < feed->count; i++) {
		const struct text text = text_at(feed->inputs[0]->items, i);

		if (text.len > 0 && (last || kept[feed->ids[i]].len == 0))
			keep(&kept[feed->ids[i]], text);
	}
}

static void
keep_first(struct fold *fold, const struct feed *feed)
{
	keep_by_order(fold, feed, false);
}

static void
keep_last(struct fold *fold, const struct feed *feed)
{
	keep_by_order(fold, feed, true);
}

struct timed {
	struct buffer kept; /* first, for kept_result */
	struct instant time;
};

INLINE void
keep_by_time(struct fold *fold, const struct feed *feed, int side)
{
	const struct instant *const times = feed->extra->items;
	const int tie = timing.ties == TIES_REVERSE ? -1 : 1;
	struct timed *const all = fold->states;

	for (size_t i = 0; i < feed->count; i++) {
		const struct text text = text_at(feed->inputs[0]->items, i);
		struct timed *const own = &all[feed->ids[i]];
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
keep_earliest(struct fold *fold, const struct feed *feed)
{
	keep_by_time(fold, feed, -1);
}

static void
keep_latest(struct fold *fold, const struct feed *feed)
{
	keep_by_time(fold, feed, 1);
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
kept_result(const struct outcome *o)
{
	const struct buffer *const kept = o->states[0];

	return kept->len > 0 ? value_of_text(buffer_text(kept)) : NO_VALUE;
}
