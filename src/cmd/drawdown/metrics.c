/* The default view, which writes a row of metrics for each series. */

#include <math.h>

#include "cmd/drawdown/drawdown.h"

static void
add_falls(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct number *const values = vector_numbers(in->vectors[0]);
	const struct step_input points = *in;
	struct drawdown *const falls = instance->states;
	enum drawdown_move step;

	if (points.carried)
		falls[points.ids[0]].carried = true;
	for (size_t i = 0; i < points.count;) {
		const uint32_t id = points.ids[i];

		PREFETCH_STATE(falls, &points, i);
		if (!add_point(&falls[id], &points, values, i, &step))
			return;
		if (++i < points.count && points.ids[i] == id)
			i += drawdown_skim(&falls[id], values + i,
			    points.ids + i, id, points.count - i);
	}
}

static const struct accumulator falls = { POINT_INPUTS, sizeof(struct drawdown),
	add_falls };

static struct value
final_drawdown(const struct final_input *in)
{
	const struct drawdown *const d = in->states[0];

	return d->rows > 0 ? value_of_real(drawdown_worst(d, &job.basis)) :
			     NO_VALUE;
}

static const struct aggregate drawdown_aggregate = { { &falls }, TYPE_NUMBER,
	final_drawdown };

static struct value
final_current(const struct final_input *in)
{
	const struct drawdown *const d = in->states[0];

	return d->rows > 0 ? value_of_real(drawdown_current(d, &job.basis)) :
			     NO_VALUE;
}

static const struct aggregate current_aggregate = { { &falls }, TYPE_NUMBER,
	final_current };

static struct value
final_rows(const struct final_input *in)
{
	const struct drawdown *const d = in->states[0];

	return value_of_count(d->rows - d->carried);
}

static const struct aggregate rows_aggregate = { { &falls }, TYPE_NUMBER,
	final_rows };

struct ulcer {
	struct drawdown drawdown;
	double squares; /* the sum of each row's depth squared */
};

static void
add_ulcers(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct number *const values = vector_numbers(in->vectors[0]);
	struct ulcer *const all = instance->states;
	enum drawdown_move step;

	for (size_t i = 0; i < in->count; i++) {
		struct ulcer *const u = &all[in->ids[i]];

		if (!add_point(&u->drawdown, in, values, i, &step))
			return;
		const double depth = drawdown_current(&u->drawdown, &job.basis);

		u->squares += depth * depth;
		u->drawdown.carried |= in->carried;
	}
}

static const struct accumulator ulcers = { POINT_INPUTS, sizeof(struct ulcer),
	add_ulcers };

static struct value
final_ulcer(const struct final_input *in)
{
	const struct ulcer *const u = in->states[0];

	const uint64_t rows = u->drawdown.rows - u->drawdown.carried;

	return rows > 0 ? value_of_real(sqrt(u->squares / (double)rows)) :
			  NO_VALUE;
}

static const struct aggregate ulcer_aggregate = { { &ulcers }, TYPE_NUMBER,
	final_ulcer };

static struct value
final_calmar(const struct final_input *in)
{
	const struct value rate = cagr_aggregate.final(in);
	const double fall = drawdown_worst(in->states[1], &job.basis);

	return rate.type != TYPE_NONE && fall > 0 ?
	    value_of_real(rate.number.real / fall) :
	    NO_VALUE;
}

static const struct aggregate calmar_aggregate = {
	{ &ends_accumulator, &falls }, TYPE_NUMBER, final_calmar
};

const struct metric metrics[MAX_PICKS] = {
	{ "drawdown", &drawdown_aggregate, ROUND_AS_PRINTF },
	{ "current", &current_aggregate, ROUND_AS_PRINTF },
	{ "ulcer", &ulcer_aggregate, ROUND_AS_PRINTF },
	{ "rows", &rows_aggregate, ROUND_NOT },
	{ "longest", &longest_aggregate, ROUND_AND_TRIM, IS_LENGTH },
	{ "underwater", &underwater_aggregate, ROUND_AND_TRIM, IS_LENGTH },
	{ "age", &age_aggregate, ROUND_AND_TRIM, IS_LENGTH | NEEDS_CLOCK },
	{ "return", &return_aggregate, ROUND_AS_PRINTF, IS_GROWTH },
	{ "cagr", &cagr_aggregate, ROUND_AS_PRINTF, IS_GROWTH | IS_YEARLY },
	{ "calmar", &calmar_aggregate, ROUND_AS_PRINTF,
	    IS_GROWTH | IS_YEARLY | NEEDS_PERCENT },
	{ "peak_time", &peak_time_aggregate, ROUND_NOT, IS_TIME },
	{ "trough_time", &trough_time_aggregate, ROUND_NOT, IS_TIME },
	{ "recovery_time", &recovery_time_aggregate, ROUND_NOT, IS_TIME },
	{ "current_peak_time", &current_peak_time_aggregate, ROUND_NOT,
	    IS_TIME },
	{ "last_time", &last_time_aggregate, ROUND_NOT, IS_TIME },
};

void
check_metrics(void)
{
	for (size_t m = 0; m < job.metrics.count; m++)
		job.traits |= metrics[job.metrics.items[m]].traits;
	const bool yearly = has_trait(IS_YEARLY);

	usage_if(has_limit(reporting) &&
		(metrics[job.metrics.items[0]].traits & IS_TIME),
	    "the first metric is a time, but a limit needs a number; for a feed that has stopped, use -m age");
	usage_if(yearly && job.basis.values == VALUES_ARE_RETURNS &&
		job.per_year == 0,
	    "with --returns, cagr and calmar need --per-year=N, such as 12 for monthly returns");
	usage_if(yearly && job.basis.values == VALUES_ARE_CHANGES &&
		number_sign(job.basis.start) <= 0,
	    "cagr and calmar need a level above zero to grow from: --changes=START");
	usage_if(job.basis.absolute && has_trait(NEEDS_PERCENT),
	    "calmar divides one percentage by another, so it cannot go with --absolute");
}

/* Stops at a negative level, which a digest cannot hold. */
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

	/* A digest preserves only the worst fall, and only of levels. */
	if (job.metrics.count == 1 && job.metrics.items[0] == 0 &&
	    job.basis.values == VALUES_ARE_LEVELS && !job.series.carries)
		job.series.digester = &digester;
	for (size_t v = 0; v < job.values.count; v++)
		for (size_t m = 0; m < job.metrics.count; m++)
			summary_add_column(&job.summary,
			    &metrics[job.metrics.items[m]], &bindings);
}

/*
 * A count of no rows is 0. Any other metric needs a value, or else the tool
 * exits with 3.
 */
static void
finish_view(void)
{
	for (size_t m = 0; m < job.metrics.count; m++)
		if (metrics[job.metrics.items[m]].aggregate != &rows_aggregate)
			require_value();
	results_finish(&job.summary);
}

const struct view metrics_view = { start, finish_view };
