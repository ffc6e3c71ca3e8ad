/* csvagg: counts, sums and other figures for each group. */

#include "cli/command.h"
#include "cmd/csvagg/csvagg.h"
#include "summary/results.h"

static const char *function_names[MOST_FUNCTIONS];

static const struct option_spec options[] = {
	{ 'p', "precision", "N",
	    "digits after the point; by default, as needed", ARG_COUNT,
	    .count = &reporting.decimals, .most = MOST_DECIMALS },
	{ 0 },
};

static const struct command command = {
	.name = "csvagg",
	.summary =
	    "Count, sum and otherwise summarise the groups of a CSV table.",
	.example =
	    "csvagg -g area,date:month count,total=sum:opened_tickets data.csv",
	.operands = "AGGREGATES [FILE]...",
	.notes =
	    "AGGREGATES is a list of count and [NAME=]FUNCTION:COLUMN. The functions are\n"
	    "count, sum, mean, min, max, sd, psd, median, pNN, first, last and distinct.\n",
	.options = options,
	.shared_options = { SUMMARY_OPTIONS },
	.operand_kind = ARG_AGGREGATES,
	.operand_choices = function_names,
};

static struct summary summary;

static void
require_figure(void)
{
	struct figure room;

	/* Nothing is above the limit on a quiet day. */
	if (groups_count(&summary.groups) == 0 &&
	    (reporting.above == NULL || reporting.below != NULL))
		die_no_figure("the table has no rows");
	if (summary.groups.columns.count > 0)
		return;
	for (size_t m = 0; m < summary.measure_count; m++)
		if (summary_result(&summary, m, 0, &room).type != VALUE_MISSING)
			return;
	die_no_figure("too few rows have a value");
}

int
main(int argc, char **argv)
{
	reporting.decimals = NONE;
	list_metrics(functions, function_names);
	struct words files = parse_command(&command, argc, argv);

	aggregates_parse(
	    take_first(&files, "the aggregates, as in count,sum:price"));
	report_prepare(reporting.groups == NULL && aggregates_are_one());
	summary.group_names = reporting.groups;
	summary_open(&summary, files, aggregates_bind);
	aggregates_measure(&summary, empty_cast());
	summary_run(&summary);
	usage_if(has_limit() && summary.folds[0].type == TYPE_DATE,
	    "a limit is a number, and the first aggregate is a date; for its age, use drawdown -m age");
	require_figure();
	results_write(&summary, summary_order(&summary),
	    groups_count(&summary.groups), 0, aggregates_are_one());
	report_finish();
}
