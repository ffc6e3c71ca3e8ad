/*
 * csvagg writes counts, sums and other figures for each group of rows.
 *
 *   main.c       the options, and the order of the steps
 *   operand.c    splits AGGREGATES into items, and binds those such as sum:qty
 *   formula.c    binds and computes the items such as sum(a)/sum(b)
 *   calls.c      makes the summary's columns from what those two have bound
 *   functions.c  the table of functions, such as sum and p90
 *   fill.c       --fill, which adds the periods that have no rows
 *   across.c     --across, which turns one group column into many columns
 *   describe.c   --describe, which needs none of the above
 */

#include "cli/command.h"
#include "cmd/csvagg/csvagg.h"
#include "lib/base/memory.h"
#include "query/check/checks.h"
#include "query/summary/results.h"

static const char *function_names[MAX_FUNCTIONS], *across, *fill_range;
static const char *const fill_words[] = { "own", NULL };
static bool bare_fill, sample, describe, has_aggregates;
static size_t decimals = NONE;

static const struct option_spec options[] = {
	{ 'p', "precision", "N",
	    "digits after the point; by default, as needed", ARG_COUNT,
	    .count = &decimals, .max = MAX_DECIMALS },
	{ 0, "fill", "FROM..TO|own",
	    "add empty periods; own uses each group's range", ARG_TEXT,
	    .text = &fill_range, .choices = fill_words, .bare = &bare_fill },
	{ 0, "across", "COLUMN", "write a column for each value of COLUMN",
	    ARG_COLUMNS, .text = &across, .choices = group_suffixes },
	{ 0, "sample", NULL, "cv divides by n-1, not by n", ARG_NONE,
	    .flag = &sample },
	{ 0, "describe", NULL, "say what each column holds; give no aggregates",
	    ARG_NONE, .flag = &describe },
	{ 0 },
};

static bool
take_operand(const char *operand)
{
	if ((has_aggregates || describe) && !looks_like_aggregates(operand))
		return false;
	operand_add(operand);
	return has_aggregates = true;
}

static const struct command command = {
	.name = "csvagg",
	.summary =
	    "Count, sum and otherwise summarise the groups of a CSV table.",
	.example =
	    "csvagg -g area,date:month count,total=sum:opened_tickets data.csv",
	.operands = "AGGREGATES... [FILE]...",
	.notes =
	    "AGGREGATES is a list of count and [NAME=]FUNCTION:COLUMN. The functions are\n"
	    "count, sum, mean, prod, min, max, sd, psd, cv, median, pNN, first, last,\n"
	    "distinct, corr:X:Y and slope:Y:X. With -t, first and last go by time.\n"
	    "sd divides by n-1, and psd by n. cv is 100*psd/mean, unless --sample is given.\n"
	    "To calculate, write calls: 'price=sum(qty*price)/sum(qty)'; see weir-expr(7).\n",
	.options = options,
	.shared_options = { SUMMARY_OPTIONS, time_options },
	.operand_kind = ARG_AGGREGATES,
	.operand_choices = function_names,
	.take_operand = take_operand,
};

static struct summary summary;
static struct time_order time_columns;

static bool
bind(void *context, struct header *header)
{
	(void)context;
	return (across == NULL ||
		   across_bind(&summary.groups, header, across)) &&
	    times_bind(&time_columns, header) && operands_bind(header);
}

/* first and last go by time if there is one, and otherwise by input order. */
static void
run_summary(void)
{
	const bool ordered = calls_have(NEEDS_ORDER) && !timing->input_order;
	const size_t time = ordered && timing->time != NULL ?
	    summary_times(&summary, &time_columns) :
	    NONE;
	const struct list *const added = calls_plan(&summary, time, sample);

	summary_run(&summary,
	    checks_for((struct check_subject){ .summary = &summary,
		.added = added,
		.assumes_oldest_first = ordered && timing->time == NULL }));
}

/* Returns the groups to write. No group can be added or found afterwards. */
static struct group_list
select_groups(bool fills)
{
	struct group_list all = fills ?
	    fill_periods(&summary) :
	    (struct group_list){ NULL, groups_count(&summary.groups) };

	dictionary_close(summary.groups.dictionary);
	if (fills)
		return all;
	all.ids = allocate(all.count, sizeof(*all.ids));
	for (uint32_t id = 0; id < all.count; id++)
		all.ids[id] = id;
	return all;
}

/* Whether the first output column holds dates, as max or last may. */
static bool
first_holds_dates(void)
{
	const struct aggregate_call *const first = calls.items;
	struct rational room;

	if (!first->hidden && first->argument.column != NONE &&
	    (first->function->traits & NEEDS_ORDER))
		return summary.table.columns[first->argument.column].type ==
		    TYPE_DATE;
	for (uint32_t id = 0; id < groups_count(&summary.groups); id++) {
		const enum type type =
		    summary_result(&summary, 0, id, &room).type;

		if (type != TYPE_NONE)
			return type == TYPE_DATE;
	}
	return false;
}

/* Ends the tool if it has no groups, or no result for an ungrouped table. */
static void
require_figure(size_t groups)
{
	struct rational room;

	/* An empty table passes if the only limit is on high values. */
	if (groups == 0 &&
	    (reporting->above == NULL || reporting->below != NULL))
		die_no_figure(summary.groups_read == 0 ?
			"the table has no rows" :
			"no period is in the range of --fill");
	if (summary.groups.columns.count > 0)
		return;
	for (size_t m = 0; m < summary.output_count; m++)
		if (summary_result(&summary, m, 0, &room).type != TYPE_NONE)
			return;
	die_no_figure("too few rows have a value");
}

int
main(int argc, char **argv)
{
	list_metrics(functions, function_names);
	const struct words files = parse_command(&command, argc, argv);
	const bool fills = bare_fill || fill_range != NULL;
	struct reporting report = *reporting;

	report.decimals = decimals;
	if (describe) {
		usage_if(has_aggregates || reporting->groups != NULL ||
			across != NULL || fills || has_limit(reporting),
		    "--describe covers the whole table, so it takes no aggregates, groups or limits");
		report_prepare(&report, false);
		describe_input(files);
	}
	usage_if(!has_aggregates,
	    "give the aggregates, as in count,sum:price; to see what the columns hold, use --describe");
	check_time_options();
	usage_if(timing->ties == TIES_REVERSE && timing->time == NULL,
	    "--ties orders the rows of equal time, so it needs -t");

	fill_parse(fill_range);
	time_order_init(&time_columns, timing);
	report_prepare(&report,
	    reporting->groups == NULL && across == NULL && operand_is_single());
	summary_open(&summary,
	    &(struct summary_spec){
		reporting->groups, reporting->ignore_case, .bind = bind },
	    files);
	if (fills)
		fill_find_column(&summary.groups, across != NULL);
	run_summary();
	const struct group_list groups = select_groups(fills);

	formulas_compute(&summary, decimals != NONE);
	usage_if(has_limit(reporting) && first_holds_dates(),
	    "the first aggregate is a date, but a limit needs a number; to limit its age, use drawdown -m age");
	require_figure(groups.count);
	if (across != NULL && groups.count > 0)
		across_write(&summary, groups);
	else {
		summary_sort(&summary, groups.ids, groups.count, 0);
		results_write(
		    &summary, groups.ids, groups.count, 0, operand_is_single());
	}
	report_finish();
}
