/* The metrics that need only a series' first and last points. */

#include <math.h>

#include "cmd/drawdown/drawdown.h"
#include "lib/date/clock.h"

#define YEAR_SECONDS (365.25 * DAY_SECONDS)

struct ends {
	struct number first, last; /* levels */
	struct instant first_time, last_time;
	uint64_t rows;
};

static void
require_dates(void)
{
	usage_if(has_trait(NEEDS_CLOCK),
	    "age needs dates; name them with -t, and for Unix times, give --date-format=epoch");
	usage_if(has_trait(IS_YEARLY) && job.per_year == 0,
	    "cagr and calmar need dates; for years, give --date-format=%Y, and for evenly spaced rows, --per-year=N");
}

static void
add_ends(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct number *const values = vector_numbers(in->vectors[0]);
	const struct instant *const times = vector_instants(in->vectors[1]);
	struct ends *const all = instance->states;

	if (in->count > 0 && times[0].grain == GRAIN_NUMBER)
		require_dates();
	for (size_t i = 0; i < in->count; i++) {
		struct ends *const e = &all[in->ids[i]];

		if (e->rows++ == 0) {
			e->first = e->last =
			    job.basis.values == VALUES_ARE_LEVELS ?
			    values[i] :
			    job.basis.start;
			e->first_time = times[i];
		}
		e->last = next_level(&job.basis, e->last, values[i]);
		e->last_time = times[i];
	}
}

const struct accumulator ends_accumulator = { POINT_INPUTS, sizeof(struct ends),
	add_ends };

static struct value
final_return(const struct final_input *in)
{
	const struct ends *const e = in->states[0];

	if (e->rows == 0 || (!job.basis.absolute && number_sign(e->first) <= 0))
		return NO_VALUE;
	return value_of_real(0 - fall_depth(&job.basis, e->first, e->last));
}

const struct aggregate return_aggregate = { { &ends_accumulator }, TYPE_NUMBER,
	final_return };

/* N levels span N - 1 steps, but N returns or changes span N. */
static double
years_of(const struct ends *e)
{
	const uint64_t steps =
	    e->rows - (job.basis.values == VALUES_ARE_LEVELS);

	if (job.per_year > 0)
		return (double)steps / (double)job.per_year;
	const int128 length = instant_distance(e->first_time, e->last_time);

	return wide_to_double(wide_exact(length, EXACT_DIGITS)) / YEAR_SECONDS;
}

static struct value
final_cagr(const struct final_input *in)
{
	const struct ends *const e = in->states[0];

	if (e->rows == 0 || number_sign(e->first) <= 0 ||
	    number_sign(e->last) < 0 || years_of(e) <= 0)
		return NO_VALUE;
	const double growth = wide_divide(wide_of(e->last), wide_of(e->first));
	const double rate = 100 * (pow(growth, 1 / years_of(e)) - 1);

	/* A gain within seconds compounds past any number. */
	return isfinite(rate) ? value_of_real(rate) : NO_VALUE;
}

const struct aggregate cagr_aggregate = { { &ends_accumulator }, TYPE_NUMBER,
	final_cagr };

static struct value
final_age(const struct final_input *in)
{
	const struct ends *const e = in->states[0];

	if (e->rows == 0)
		return NO_VALUE;
	return length_result(
	    instant_distance(e->last_time, instant_of_date(clock_now())),
	    e->last_time, in);
}

const struct aggregate age_aggregate = { { &ends_accumulator }, TYPE_NUMBER,
	final_age };

static struct value
final_last_time(const struct final_input *in)
{
	const struct ends *const e = in->states[0];

	return instant_value(e->last_time);
}

const struct aggregate last_time_aggregate = { { &ends_accumulator },
	TYPE_NUMBER_OR_DATE, final_last_time };
