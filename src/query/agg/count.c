/* The aggregates that count. Each state is a uint64_t. */

#include "lib/base/memory.h"
#include "query/agg/library.h"

static void
count_rows(struct accumulator_instance *instance, const struct step_input *in)
{
	/*
	 * A copy stays in registers, since no store to a state can change it.
	 */
	const struct step_input rows = *in;
	uint64_t *const counts = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		PREFETCH_STATE(counts, &rows, i);
		counts[rows.ids[i]]++;
	}
}

INLINE void
count_numbers_if(struct accumulator_instance *instance,
    const struct step_input *in, bool missing)
{
	const struct number *const numbers = vector_numbers(in->vectors[0]);
	uint64_t *const counts = instance->states;

	for (size_t i = 0; i < in->count; i++)
		counts[in->ids[i]] +=
		    (numbers[i].kind == NUMBER_MISSING) == missing;
}

static void
count_numbers(
    struct accumulator_instance *instance, const struct step_input *in)
{
	count_numbers_if(instance, in, false);
}

static void
count_gaps(struct accumulator_instance *instance, const struct step_input *in)
{
	count_numbers_if(instance, in, true);
}

static void
count_texts(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct text *const texts = vector_texts(in->vectors[0]);
	uint64_t *const counts = instance->states;

	for (size_t i = 0; i < in->count; i++)
		counts[in->ids[i]] += texts[i].len > 0;
}

/* All the groups share one set, whose keys are a group's number and a text. */
static void
count_distinct(
    struct accumulator_instance *instance, const struct step_input *in)
{
	static struct buffer key;
	const struct text *const texts = vector_texts(in->vectors[0]);
	uint64_t *const counts = instance->states;

	if (instance->shared == NULL)
		instance->shared = allocate(1, sizeof(struct keyset));
	struct keyset *const seen = instance->shared;

	for (size_t i = 0; i < in->count; i++) {
		const uint32_t known = seen->count;

		if (texts[i].len == 0)
			continue;
		key.len = 0;
		buffer_add_bytes(&key, &in->ids[i], sizeof(*in->ids));
		buffer_add_padded(&key, texts[i]);
		counts[in->ids[i]] +=
		    keyset_add(seen, buffer_text(&key),
			keyset_hash(buffer_text(&key))) == known;
	}
}

static struct value
final_count(const struct final_input *in)
{
	const uint64_t *const count = in->states[0];

	return value_of_count(*count);
}

#define COUNTER(input, step)                               \
	{                                                  \
		{ &(const struct accumulator){             \
		    { input }, sizeof(uint64_t), step } }, \
		    TYPE_NUMBER, final_count               \
	}

const struct aggregate count_rows_aggregate = COUNTER(TYPE_NONE, count_rows),
		       count_numbers_aggregate =
			   COUNTER(TYPE_NUMBER, count_numbers),
		       count_missing_aggregate =
			   COUNTER(TYPE_NUMBER, count_gaps),
		       count_texts_aggregate = COUNTER(TYPE_TEXT, count_texts),
		       count_distinct_aggregate =
			   COUNTER(TYPE_TEXT, count_distinct);
