/* How one column varies, and how two columns vary together. */

#include "lib/stat/moments.h"
#include "lib/stat/pairs.h"
#include "query/agg/library.h"

static void
add_moments(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct step_input rows = *in;
	const struct number *const numbers = vector_numbers(in->vectors[0]);
	struct moments *const states = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		PREFETCH_STATE(states, &rows, i);
		moments_add(&states[rows.ids[i]], numbers[i]);
	}
}

static const struct accumulator moments = { { TYPE_NUMBER },
	sizeof(struct moments), add_moments, .is_pure = true };

static struct value
final_count(const struct final_input *in)
{
	const struct moments *const state = in->states[0];

	return value_of_count(state->count);
}

static struct value
final_mean(const struct final_input *in)
{
	const struct moments *const state = in->states[0];

	if (state->count == 0)
		return NO_VALUE;
	moments_mean(state, in->room);
	return value_of_rational(in->room);
}

/* The standard deviation, or if `relative`, the coefficient of variation. */
static struct value
spread(const struct final_input *in, bool sample, bool relative)
{
	const struct moments *const state = in->states[0];

	if (state->count <= sample ||
	    (relative && !moments_mean_is_positive(state)))
		return NO_VALUE;
	(relative ? moments_cv : moments_deviation)(state, sample, in->room);
	return value_of_rational(in->room);
}

static struct value
final_sample_sd(const struct final_input *in)
{
	return spread(in, true, false);
}

static struct value
final_population_sd(const struct final_input *in)
{
	return spread(in, false, false);
}

static struct value
final_sample_cv(const struct final_input *in)
{
	return spread(in, true, true);
}

static struct value
final_population_cv(const struct final_input *in)
{
	return spread(in, false, true);
}

const struct aggregate moments_count_aggregate = { { &moments }, TYPE_NUMBER,
	final_count };
const struct aggregate moments_mean_aggregate = { { &moments }, TYPE_NUMBER,
	final_mean };
const struct aggregate sample_sd_aggregate = { { &moments }, TYPE_NUMBER,
	final_sample_sd };
const struct aggregate population_sd_aggregate = { { &moments }, TYPE_NUMBER,
	final_population_sd };
const struct aggregate sample_cv_aggregate = { { &moments }, TYPE_NUMBER,
	final_sample_cv };
const struct aggregate population_cv_aggregate = { { &moments }, TYPE_NUMBER,
	final_population_cv };

static void
add_pairs(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct number *const x = vector_numbers(in->vectors[0]);
	const struct number *const y = vector_numbers(in->vectors[1]);
	struct pairs *const states = instance->states;

	for (size_t i = 0; i < in->count; i++)
		pairs_add(&states[in->ids[i]], x[i], y[i]);
}

static const struct accumulator pairs = { { TYPE_NUMBER, TYPE_NUMBER },
	sizeof(struct pairs), add_pairs, .is_pure = true };

static struct value
final_correlation(const struct final_input *in)
{
	return pairs_correlation(in->states[0], in->room) ?
	    value_of_rational(in->room) :
	    NO_VALUE;
}

static struct value
final_slope(const struct final_input *in)
{
	return pairs_slope(in->states[0], in->room) ?
	    value_of_rational(in->room) :
	    NO_VALUE;
}

const struct aggregate correlation_aggregate = { { &pairs }, TYPE_NUMBER,
	final_correlation };
const struct aggregate slope_aggregate = { { &pairs }, TYPE_NUMBER,
	final_slope };
