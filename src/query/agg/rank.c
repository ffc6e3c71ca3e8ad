/* The aggregates that pick a value by its rank: extremes and percentiles. */

#include "lib/stat/ratio.h"
#include "lib/stat/sample.h"
#include "query/agg/library.h"

/*
 * From this size on, a rational's 15 digits would be printed with an exponent.
 */
#define MIN_IN_FULL 1e15

/* Zeroed, this is missing both as a number and as a date. */
union extreme {
	struct number number;
	struct date date;
};

/* `side` is -1 to keep the least, and 1 to keep the greatest. */
INLINE void
add_extremes(struct accumulator_instance *instance,
    const struct step_input rows, int side)
{
	const bool dated = rows.vectors[0]->type == TYPE_DATE;
	const struct date *const dates =
	    dated ? vector_dates(rows.vectors[0]) : NULL;
	const struct number *const numbers =
	    dated ? NULL : vector_numbers(rows.vectors[0]);
	union extreme *const states = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		union extreme *const e = &states[rows.ids[i]];

		PREFETCH_STATE(states, &rows, i);
		if (dated) {
			if (dates[i].grain != GRAIN_MISSING &&
			    (e->date.grain == GRAIN_MISSING ||
				date_compare(dates[i], e->date) == side))
				e->date = dates[i];
		} else if (numbers[i].kind != NUMBER_MISSING &&
		    (e->number.kind == NUMBER_MISSING ||
			number_compare(numbers[i], e->number) == side))
			e->number = numbers[i];
	}
}

static void
add_minima(struct accumulator_instance *instance, const struct step_input *in)
{
	add_extremes(instance, *in, -1);
}

static void
add_maxima(struct accumulator_instance *instance, const struct step_input *in)
{
	add_extremes(instance, *in, 1);
}

static const struct accumulator minima = { { TYPE_NUMBER_OR_DATE },
	sizeof(union extreme), add_minima, .is_pure = true };
static const struct accumulator maxima = { { TYPE_NUMBER_OR_DATE },
	sizeof(union extreme), add_maxima, .is_pure = true };

static struct value
final_extreme(const struct final_input *in)
{
	const union extreme *const e = in->states[0];

	if (in->input_type != TYPE_DATE)
		return value_of_number(e->number);
	return e->date.grain != GRAIN_MISSING ? value_of_date(e->date) :
						NO_VALUE;
}

const struct aggregate min_aggregate = { { &minima }, TYPE_NUMBER_OR_DATE,
	final_extreme };
const struct aggregate max_aggregate = { { &maxima }, TYPE_NUMBER_OR_DATE,
	final_extreme };

static NOINLINE void
keep_extreme(struct value *state, struct value value, int side)
{
	if (state->type != TYPE_NONE && state->type != value.type)
		die("%s() is given both numbers and dates; correct the cells, or put the column in date() or num()",
		    side < 0 ? "min" : "max");
	if (state->type == TYPE_NONE ||
	    (value.type == TYPE_DATE ?
		    date_compare(value.date, state->date) :
		    wide_compare(value.number, state->number)) == side)
		*state = value;
}

INLINE void
add_computed_extremes(struct accumulator_instance *instance,
    const struct step_input rows, int side)
{
	const struct vector values = *rows.vectors[0];
	struct value *const states = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		struct value *const state = &states[rows.ids[i]];
		const struct number number = values.numbers[i];

		/* Most quotients are plainly no new extreme. */
		if (number.kind == NUMBER_REAL && state->type == TYPE_NUMBER &&
		    state->number.inexact &&
		    ORDER(number.real, state->number.real) != side)
			continue;
		if (number.kind != NUMBER_MISSING)
			keep_extreme(state, vector_get(&values, i), side);
	}
}

static void
add_computed_minima(
    struct accumulator_instance *instance, const struct step_input *in)
{
	add_computed_extremes(instance, *in, -1);
}

static void
add_computed_maxima(
    struct accumulator_instance *instance, const struct step_input *in)
{
	add_computed_extremes(instance, *in, 1);
}

static const struct accumulator computed_minima = { { TYPE_MIXED },
	sizeof(struct value), add_computed_minima };
static const struct accumulator computed_maxima = { { TYPE_MIXED },
	sizeof(struct value), add_computed_maxima };

static struct value
final_computed_extreme(const struct final_input *in)
{
	const struct value *const state = in->states[0];

	return *state;
}

const struct aggregate computed_min_aggregate = { { &computed_minima },
	TYPE_NUMBER_OR_DATE, final_computed_extreme };
const struct aggregate computed_max_aggregate = { { &computed_maxima },
	TYPE_NUMBER_OR_DATE, final_computed_extreme };

static void
keep_numbers(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct step_input rows = *in;
	const struct number *const numbers = vector_numbers(in->vectors[0]);
	struct sample *const states = instance->states;

	for (size_t i = 0; i < rows.count; i++) {
		PREFETCH_STATE(states, &rows, i);
		sample_add(&states[rows.ids[i]], numbers[i]);
	}
}

static const struct accumulator number_samples = { { TYPE_NUMBER },
	sizeof(struct sample), keep_numbers };

static struct value
final_percentile(const struct final_input *in)
{
	struct sample *const sample = in->states[0];

	if (sample->count == 0)
		return NO_VALUE;
	const struct wide_decimal found =
	    sample_percentile(sample, in->argument);

	if (fabs(wide_to_double(found)) >= MIN_IN_FULL)
		return value_of_wide(found);
	rational_set(in->room, found);
	return value_of_rational(in->room);
}

const struct aggregate percentile_aggregate = { { &number_samples },
	TYPE_NUMBER, final_percentile };

static void
keep_ratios(struct accumulator_instance *instance, const struct step_input *in)
{
	const uint128 *const ratios = vector_ratios(in->vectors[0]);
	const struct number *const mask = vector_numbers(in->vectors[1]);
	struct sample *const states = instance->states;

	for (size_t i = 0; i < in->count; i++)
		if (mask[i].kind != NUMBER_MISSING)
			sample_add_ratio(&states[in->ids[i]], ratios[i]);
}

static const struct accumulator ratio_samples = { { TYPE_RATIO, TYPE_NUMBER },
	sizeof(struct sample), keep_ratios };

static struct value
final_ratio_median(const struct final_input *in)
{
	struct sample *const sample = in->states[0];
	struct ratio_sum both = { 0 };
	uint128 middle[2];

	if (sample->count == 0)
		return NO_VALUE;
	sample_middle_ratios(sample, middle);
	ratio_add(&both, middle[0]);
	ratio_add(&both, middle[1]);
	ratio_mean(&both, NULL, 2, (int)in->argument.digits, in->room);
	return value_of_rational(in->room);
}

const struct aggregate ratio_median_aggregate = { { &ratio_samples },
	TYPE_NUMBER, final_ratio_median };
