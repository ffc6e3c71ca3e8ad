#include "query/agg/accumulators.h"
#include "lib/stat/moments.h"

static void
count_rows(
    struct accumulator_instance *instance, const struct step_input *input)
{
	const struct step_input rows = *input;
	uint64_t *const counts = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		PREFETCH_STATE(counts, &rows, i);
		counts[rows.ids[i]]++;
	}
}

const struct accumulator row_counter = { sizeof(uint64_t), count_rows };

struct value
count_result(const struct final_input *o)
{
	const uint64_t *const count = o->states[0];

	return value_of_count(*count);
}

struct value
quotient_result(struct wide_decimal wide, struct wide_decimal divisor,
    const struct final_input *o)
{
	if (wide_sign(divisor) == 0)
		return NO_VALUE;
	rational_set(o->rational, wide);
	rational_divide(o->rational, divisor);
	return value_of_rational(o->rational);
}

static void
add_moments(
    struct accumulator_instance *instance, const struct step_input *input)
{
	const struct step_input rows = *input;
	const struct number *const numbers = rows.inputs[0]->items;
	struct moments *const moments = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		PREFETCH_STATE(moments, &rows, i);
		moments_add(&moments[rows.ids[i]], numbers[i]);
	}
}

const struct accumulator moments_accumulator = { sizeof(struct moments),
	add_moments };

static struct value
deviation(const struct final_input *o, bool sample)
{
	const struct moments *const moments = o->states[0];

	if (moments->count <= sample)
		return NO_VALUE;
	moments_deviation(moments, sample, o->rational);
	return value_of_rational(o->rational);
}

struct value
sd_result(const struct final_input *o)
{
	return deviation(o, true);
}

struct value
psd_result(const struct final_input *o)
{
	return deviation(o, false);
}

static struct value
variation(const struct final_input *o, bool sample)
{
	const struct moments *const moments = o->states[0];

	if (moments->count <= sample || !moments_mean_is_positive(moments))
		return NO_VALUE;
	moments_cv(moments, sample, o->rational);
	return value_of_rational(o->rational);
}

struct value
sample_cv_result(const struct final_input *o)
{
	return variation(o, true);
}

struct value
cv_result(const struct final_input *o)
{
	return variation(o, false);
}
