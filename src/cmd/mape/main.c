/*
 * mape measures how far forecasts are from actual values.
 *
 *   main.c     binds the columns, and builds the graph of kernels
 *   options.c  the options, and which of them go together
 *   metrics.c  the table of metrics for -m
 *   rows.c     the kernels that say which rows count
 *   kernels.c  the kernels that do the arithmetic on each row
 *   history.c  --train, which gives the scales for mase, rmsse and msis
 *   names.c    guesses from the headings whether two columns are swapped
 */

#include "cmd/mape/mape.h"
#include "query/check/checks.h"
#include "query/summary/results.h"

static struct list actual, forecasts, weight, interval, keys;
static struct summary summary;

static bool
bind_interval(struct header *header)
{
	return list_bind(&interval, header, job.interval, NULL) &&
	    (job.interval == NULL || interval.count == 2 ||
		header_complain(header,
		    "--interval takes two columns, LOW,HIGH, and \"%s\" names %zu",
		    SHOW_STRING(job.interval), interval.count));
}

/* Takes the columns that no option named from the rest of the header. */
static bool
bind_unnamed(struct header *header)
{
	if (!has_trait(OF_FORECAST))
		return list_complete_pair(
		    &actual, &interval, header, "-a ACTUAL");
	if (!list_complete_pair(
		&actual, &forecasts, header, "-a ACTUAL and -f FORECAST"))
		return false;
	return job.actual != NULL || job.forecasts != NULL ||
	    !look_swapped(actual.items[0].name, forecasts.items[0].name) ||
	    header_complain(header,
		"the first column, \"%s\", would be taken for the "
		"actual values; name the columns with -a and -f",
		SHOW(actual.items[0].name));
}

static bool
bind(void *context, struct header *header)
{
	(void)context;
	return list_bind_one(&actual, header, job.actual, "-a") &&
	    list_bind(&forecasts, header, job.forecasts, NULL) &&
	    list_bind_one(&weight, header, job.weight, "--weight") &&
	    list_bind(&keys, header, job.keys, &group_syntax) &&
	    bind_interval(header) && bind_unnamed(header);
}

static size_t
apply(const struct kernel *kernel, size_t first, size_t second)
{
	return graph_apply_to(&summary.graph, kernel, first, second);
}

static size_t
numbers_of(const struct list *list, size_t index)
{
	return graph_numbers(&summary.graph, list->items[index].column);
}

/* Returns a node like `node`, but missing wherever a listed column is. */
static size_t
where_all_filled(size_t node, const struct list *list)
{
	for (size_t i = 0; i < list->count; i++)
		node = apply(&paired_kernel, node, numbers_of(list, i));
	return node;
}

/* All forecasts are measured on the same rows: those that have every one. */
static struct bindings
bind_parameters(void)
{
	struct bindings bindings = empty_bindings();
	size_t *const nodes = bindings.nodes;
	const size_t weighted =
	    where_all_filled(numbers_of(&actual, 0), &weight);

	if (weight.count > 0)
		nodes[WEIGHT_PARAMETER] =
		    apply(&weights_kernel, numbers_of(&weight, 0), NONE);
	if (has_trait(OF_FORECAST))
		nodes[ACTUAL] = where_all_filled(weighted, &forecasts);
	if (has_trait(OF_INTERVAL)) {
		nodes[HIGH] = numbers_of(&interval, 1);
		nodes[LOW] = apply(&interval_check_kernel,
		    numbers_of(&interval, 0), nodes[HIGH]);
		nodes[BOUNDED] = where_all_filled(weighted, &interval);
	}
	/* This node counts each incomplete row once, for --verbose. */
	apply(&needed_kernel, nodes[has_trait(OF_FORECAST) ? ACTUAL : BOUNDED],
	    NONE);
	return bindings;
}

static void
add_columns(struct bindings bindings)
{
	for (size_t f = 0; f < summary_value_count(&summary); f++) {
		if (has_trait(OF_FORECAST))
			bindings.nodes[FORECAST] = numbers_of(&forecasts, f);
		if (has_trait(OF_QUANTILE))
			bindings.nodes[QUANTILE] =
			    graph_constant(&summary.graph, &job.quantiles[f]);
		for (size_t m = 0; m < job.metrics.count; m++)
			summary_add_column(&summary,
			    &metrics[job.metrics.items[m]], &bindings);
	}
}

/* Returns the node that counts the rows that a scaled metric leaves out. */
static size_t
add_unscaled_node(const struct bindings *bindings)
{
	size_t actuals = NONE, bounded = NONE;

	for (size_t m = 0; m < job.metrics.count; m++) {
		const unsigned traits = metrics[job.metrics.items[m]].traits;

		if ((traits & SCALED) != 0 && (traits & OF_FORECAST) != 0)
			actuals = bindings->nodes[ACTUAL];
		else if ((traits & SCALED) != 0)
			bounded = bindings->nodes[BOUNDED];
	}
	return apply(&unscaled_kernel, actuals, bounded);
}

/* Warns of the rows left out, and ends the tool if no figure remains. */
static void
report_left_out(size_t negatives, size_t unscaled)
{
	if (negatives > 0)
		warning(
		    "left out %zu row%s with a negative actual; --abs-actual uses them",
		    negatives, PLURAL(negatives));
	if (unscaled > 0)
		warning(
		    "left %zu row%s out of the scaled metrics: in %s, the series is absent, "
		    "has no two values %zu row%s apart, or has a scale of 0",
		    unscaled, PLURAL(unscaled), SHOW_STRING(job.train),
		    job.season, PLURAL(job.season));
	if (results_lack_figure(&summary))
		die_no_figure("no row has %s%s%s and %s",
		    has_trait(BY_ACTUAL) ? "an actual value above zero" :
					   "a usable actual value",
		    weight.count > 0 ? ", a weight above zero" : "",
		    has_trait(SCALED) ? ", a scale" : "",
		    has_trait(OF_FORECAST) ? "a forecast" : "an interval");
}

int
main(int argc, char **argv)
{
	const struct words files = read_options(argc, argv);

	report_prepare(
	    reporting, reporting->groups == NULL && job.metrics.count == 1);
	summary_open(&summary,
	    &(struct summary_spec){ reporting->groups, reporting->ignore_case,
		.bind = bind, .value_columns = &forecasts,
		.value_heading = "forecast" },
	    files);
	if (has_trait(OF_QUANTILE) && job.quantile_count != forecasts.count)
		die_usage(
		    "--quantile has %zu number%s for %zu forecast%s; give one for each",
		    job.quantile_count, PLURAL(job.quantile_count),
		    forecasts.count, PLURAL(forecasts.count));
	if (has_trait(SCALED))
		read_history(&summary.table.header, actual.items[0].column,
		    job.keys != NULL ? &keys : &summary.groups.columns);
	const struct bindings bindings = bind_parameters();

	add_columns(bindings);
	const size_t divisors = has_trait(BY_ACTUAL) ?
	    graph_apply(&summary.graph, &divisors_kernel, &bindings) :
	    NONE;
	const size_t unscaled =
	    has_trait(SCALED) ? add_unscaled_node(&bindings) : NONE;

	summary_run(&summary,
	    checks_for((struct check_subject){ .summary = &summary,
		.added = has_trait(ADDS) ? &actual : NULL,
		.history =
		    has_trait(SCALED) ? history_ends(&summary.graph) : NULL }));
	report_left_out(summary_left_out(&summary, divisors, NEGATIVE_DIVISOR),
	    summary_left_out(&summary, unscaled, 0));
	results_finish(&summary);
}
