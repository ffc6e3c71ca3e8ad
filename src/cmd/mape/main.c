/* mape: how far forecasts are from actual values. */

#include "base/memory.h"
#include "cli/command.h"
#include "cmd/mape/mape.h"
#include "summary/results.h"

static const char *actual_name, *forecast_names, *metric_names[MOST_PICKS];
static struct picks picks;

static const struct option_spec options[] = {
	{ 'a', "actual", "COLUMN", "the actual values", ARG_COLUMNS,
	    .text = &actual_name },
	{ 'f', "forecast", "LIST", "the forecasts, one column or several",
	    ARG_COLUMNS, .text = &forecast_names },
	{ 'm', "metric", "LIST", "the figures to print, from:", ARG_PICKS,
	    .picks = &picks, .choices = metric_names },
	{ 0, "abs-actual", NULL,
	    "use negative actuals too, dividing by their size", ARG_NONE,
	    .flag = &using_negatives },
	{ 0 },
};

static const struct command command = {
	.name = "mape",
	.summary =
	    "Print the mean absolute percentage error of forecasts in a CSV table.",
	.example = "mape -a actual_moves -f predicted_moves data.csv",
	.operands = "[FILE]...",
	.options = options,
	.shared_options = { metric_options },
};

static struct list actual, forecasts;
static struct summary summary = { .lanes = &forecasts,
	.lane_heading = "forecast" };
static size_t divisors, negatives;

static bool
name_starts(struct text name, const char *word)
{
	name = trim_spaces(name);
	return text_take_word(&name, word);
}

static bool
look_swapped(struct text first, struct text second)
{
	return name_starts(first, "forecast") || name_starts(first, "pred") ||
	    (name_starts(second, "actual") && !name_starts(first, "actual"));
}

static bool
bind(struct header *header)
{
	if (!list_bind_one(&actual, header, actual_name, "-a") ||
	    !list_bind(&forecasts, header, forecast_names, NULL) ||
	    !list_complete_pair(
		&actual, &forecasts, header, "-a ACTUAL and -f FORECAST"))
		return false;
	if (actual_name == NULL && forecast_names == NULL &&
	    look_swapped(actual.items[0].name, forecasts.items[0].name))
		return header_complain(header,
		    "the first column, \"%s\", would be taken for the "
		    "actual values; name the columns with -a and -f",
		    SHOW(actual.items[0].name));
	return true;
}

static void
count_negatives(struct batch *batch, const struct vector *vectors)
{
	(void)batch;
	negatives += vectors[divisors].left_out[NEGATIVE_DIVISOR];
}

/* Every forecast is judged on the same rows: those that have them all. */
static void
add_measures(bool by_actual)
{
	struct cast cast = empty_cast();
	size_t actuals = summary_numbers(&summary, actual.items[0].column);

	for (size_t f = 0; f < forecasts.count; f++)
		actuals = graph_apply_to(&summary.graph, &paired_term, actuals,
		    summary_numbers(&summary, forecasts.items[f].column));
	cast.nodes[ACTUAL] =
	    graph_apply_to(&summary.graph, &needed_term, actuals, NONE);
	if (by_actual) {
		divisors = graph_apply(&summary.graph, &divisors_term, &cast);
		summary.see = count_negatives;
	}
	for (size_t f = 0; f < forecasts.count; f++) {
		cast.nodes[FORECAST] =
		    summary_numbers(&summary, forecasts.items[f].column);
		for (size_t m = 0; m < picks.count; m++)
			summary_measure(
			    &summary, &metrics[picks.items[m]], &cast);
	}
}

int
main(int argc, char **argv)
{
	list_metrics(metrics, metric_names);
	const struct words files = parse_command(&command, argc, argv);
	bool by_actual = false;

	picks.count = MAX(picks.count, 1); /* the first pick is mape already */
	for (size_t m = 0; m < picks.count; m++)
		by_actual |= (metrics[picks.items[m]].traits & BY_ACTUAL) != 0;
	report_prepare(reporting.groups == NULL && picks.count == 1);
	summary.group_names = reporting.groups;
	summary_open(&summary, files, bind);
	add_measures(by_actual);
	summary_run(&summary);
	if (negatives > 0)
		warning(
		    "left out %zu row%s with a negative actual; --abs-actual uses them",
		    negatives, PLURAL(negatives));
	if (results_lack_figure(&summary))
		die_no_figure("no row has %s and a forecast",
		    by_actual ? "an actual value above zero" :
				"a usable actual value");
	results_finish(&summary);
}
