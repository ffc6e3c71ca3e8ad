/* The aggregates that count. Each state is a uint64_t. */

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

static struct value
final_count(const struct final_input *in)
{
	const uint64_t *const count = in->states[0];

	return value_of_count(*count);
}

#define COUNTER(input, step)                                                \
	{                                                                   \
		{ &(const struct accumulator){                              \
		    { input }, sizeof(uint64_t), step, .is_pure = true } }, \
		    TYPE_NUMBER, final_count                                \
	}

const struct aggregate count_rows_aggregate = COUNTER(TYPE_NONE, count_rows),
		       count_numbers_aggregate =
			   COUNTER(TYPE_NUMBER, count_numbers),
		       count_missing_aggregate =
			   COUNTER(TYPE_NUMBER, count_gaps),
		       count_texts_aggregate = COUNTER(TYPE_TEXT, count_texts);
