/* The usual output: a row of metrics for each series. */

#include <math.h>

#include "cmd/drawdown/job.h"

static void
add_falls(struct accumulator_instance *instance, const struct step_input *input)
{
	const struct step_input points = *input;
	struct drawdown *const falls = instance->states;
	enum drawdown_move step;

	for (size_t i = 0; i < points.count; i++) {
		PREFETCH_STATE(falls, &points, i);
		if (!add_point(&falls[points.ids[i]], &points, i, &step))
			return;
	}
}

static const struct accumulator falls = { sizeof(struct drawdown), add_falls };

static struct value
drawdown_result(const struct final_input *o)
{
	const struct drawdown *const d = o->states[0];

	return d->rows > 0 ? value_of_real(drawdown_worst(d, &job.basis)) :
			     NO_VALUE;
}

static struct value
current_result(const struct final_input *o)
{
	const struct drawdown *const d = o->states[0];

	return d->rows > 0 ? value_of_real(drawdown_current(d, &job.basis)) :
			     NO_VALUE;
}

static struct value
rows_result(const struct final_input *o)
{
	const struct drawdown *const d = o->states[0];

	return value_of_count(d->rows);
}

struct ulcer {
	struct drawdown drawdown;
	double squares; /* of every row's fall */
};

static void
add_ulcers(
    struct accumulator_instance *instance, const struct step_input *input)
{
	struct ulcer *const all = instance->states;
	enum drawdown_move step;

	for (size_t i = 0; i < input->count; i++) {
		struct ulcer *const u = &all[input->ids[i]];

		if (!add_point(&u->drawdown, input, i, &step))
			return;
		const double depth = drawdown_current(&u->drawdown, &job.basis);

		u->squares += depth * depth;
	}
}

static const struct accumulator ulcers = { sizeof(struct ulcer), add_ulcers };

static struct value
ulcer_result(const struct final_input *o)
{
	const struct ulcer *const u = o->states[0];

	return u->drawdown.rows > 0 ?
	    value_of_real(sqrt(u->squares / (double)u->drawdown.rows)) :
	    NO_VALUE;
}

static struct value
calmar_result(const struct final_input *o)
{
	const struct value rate = cagr_result(o);
	const double fall = drawdown_worst(o->states[1], &job.basis);

	return rate.type != TYPE_NONE && fall > 0 ?
	    value_of_real(rate.number.real / fall) :
	    NO_VALUE;
}

const struct metric metrics[MAX_PICKS] = {
	{ "drawdown", drawdown_result, ROUND_AS_PRINTF, 0, { { &falls } } },
	{ "current", current_result, ROUND_AS_PRINTF, 0, { { &falls } } },
	{ "ulcer", ulcer_result, ROUND_AS_PRINTF, 0, { { &ulcers } } },
	{ "rows", rows_result, ROUND_NOT, 0, { { &falls } } },
	{ "longest", longest_result, ROUND_AND_TRIM, IS_LENGTH,
	    { { &episode_stats_accumulator } } },
	{ "underwater", underwater_result, ROUND_AND_TRIM, IS_LENGTH,
	    { { &episode_stats_accumulator } } },
	{ "age", age_result, ROUND_AND_TRIM, IS_LENGTH | NEEDS_CLOCK,
	    { { &ends_accumulator } } },
	{ "return", return_result, ROUND_AS_PRINTF, 0,
	    { { &ends_accumulator } } },
	{ "cagr", cagr_result, ROUND_AS_PRINTF, IS_YEARLY,
	    { { &ends_accumulator } } },
	{ "calmar", calmar_result, ROUND_AS_PRINTF, IS_YEARLY,
	    { { &ends_accumulator }, { &falls } } },
	{ "peak_time", peak_time_result, ROUND_NOT, IS_TIME,
	    { { &episode_stats_accumulator } } },
	{ "trough_time", trough_time_result, ROUND_NOT, IS_TIME,
	    { { &episode_stats_accumulator } } },
	{ "recovery_time", recovery_time_result, ROUND_NOT, IS_TIME,
	    { { &episode_stats_accumulator } } },
	{ "last_time", last_time_result, ROUND_NOT, IS_TIME,
	    { { &ends_accumulator } } },
};

void
check_metrics(void)
{
	for (size_t m = 0; m < job.metrics.count; m++)
		job.traits |= metrics[job.metrics.items[m]].traits;
	const bool yearly = metrics_have(IS_YEARLY);

	usage_if(has_limit(reporting) &&
		(metrics[job.metrics.items[0]].traits & IS_TIME),
	    "a limit is a number, and the first metric is a time; for a feed that has stopped, use -m age");
	usage_if(yearly && job.basis.values == VALUES_ARE_RETURNS &&
		job.per_year == 0,
	    "with --returns, cagr and calmar need --per-year=N, such as 12 for monthly returns");
	usage_if(yearly && job.basis.values == VALUES_ARE_CHANGES &&
		number_sign(job.basis.start) <= 0,
	    "cagr and calmar need a level above zero to grow from: --changes=START");
	for (size_t m = 0; m < job.metrics.count; m++)
		usage_if(job.basis.absolute &&
			metrics[job.metrics.items[m]].result == calmar_result,
		    "calmar divides one percentage by another, so it cannot go with --absolute");
}

static size_t
add_to_digests(
    void *digests, const uint32_t *which, const void *payloads, size_t count)
{
	struct digest *const all = digests;
	const struct number *const values = payloads;
	const struct basis *const basis = &job.basis;
	size_t i;

	for (i = 0; i < count && likely(number_sign(values[i]) >= 0); i++)
		digest_add(&all[which[i]], basis, values[i]);
	return i;
}

static size_t
expand_digest(const void *digest, void *payloads)
{
	return digest_values(digest, payloads);
}

static_assert(DIGEST_VALUES <= MAX_DIGEST_POINTS, "a digest's values must fit");

static void
start(void)
{
	static const struct digester digester = { sizeof(struct digest),
		add_to_digests, expand_digest };
	const struct bindings bindings = empty_bindings();

	if (job.metrics.count == 1 && job.metrics.items[0] == 0 &&
	    job.basis.values == VALUES_ARE_LEVELS)
		job.series.digester = &digester;
	for (size_t value_column = 0; value_column < job.values.count;
	     value_column++)
		for (size_t m = 0; m < job.metrics.count; m++)
			summary_add_column(&job.summary,
			    &metrics[job.metrics.items[m]], &bindings);
}

static void
conclude(void)
{
	for (size_t m = 0; m < job.metrics.count; m++)
		if (metrics[job.metrics.items[m]].result != rows_result)
			require_value();
	results_finish(&job.summary);
}

const struct view figures_view = { start, conclude };
