/*
 * A group's first and last text that is not missing, by input order or by time.
 */

#include "lib/base/memory.h"
#include "query/agg/library.h"

/* There may be millions of groups, so a short text takes no allocation. */
#define LONG_TEXT 255

struct kept_text {
	char bytes[23]; /* a short text, or a pointer to a long one's buffer */
	unsigned char len; /* or LONG_TEXT */
};

struct timed_text {
	struct kept_text kept; /* first, so that final_kept can find it */
	struct instant time;
};

static struct buffer *
buffer_of(const struct kept_text *kept)
{
	struct buffer *buffer;

	memcpy(&buffer, kept->bytes, sizeof(struct buffer *));
	return buffer;
}

static NOINLINE void
keep_long(struct kept_text *kept, struct text text)
{
	struct buffer *const buffer = kept->len == LONG_TEXT ?
	    buffer_of(kept) :
	    allocate(1, sizeof(*buffer));

	buffer->len = 0;
	buffer_add_padded(buffer, text);
	memcpy(kept->bytes, &buffer, sizeof(struct buffer *));
	kept->len = LONG_TEXT;
}

INLINE void
keep(struct kept_text *kept, struct text text)
{
	if (unlikely(
		text.len > sizeof(kept->bytes) || kept->len == LONG_TEXT)) {
		keep_long(kept, text);
		return;
	}
	memcpy(kept->bytes, text.data, sizeof(kept->bytes));
	kept->len = (unsigned char)text.len;
}

INLINE void
keep_by_order(struct accumulator_instance *instance,
    const struct step_input *in, bool last)
{
	const struct text *const texts = vector_texts(in->vectors[0]);
	struct kept_text *const states = instance->states;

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
static const struct accumulator first = { { TYPE_TEXT },
	sizeof(struct kept_text), keep_first, .timed = &earliest };
static const struct accumulator last = { { TYPE_TEXT },
	sizeof(struct kept_text), keep_last, .timed = &latest };

static struct value
final_kept(const struct final_input *in)
{
	const struct kept_text *const kept = in->states[0];

	if (kept->len == 0)
		return NO_VALUE;
	return value_of_text(kept->len == LONG_TEXT ?
		buffer_text(buffer_of(kept)) :
		(struct text){ kept->bytes, kept->len });
}

const struct aggregate first_aggregate = { { &first }, TYPE_TEXT, final_kept };
const struct aggregate last_aggregate = { { &last }, TYPE_TEXT, final_kept };
