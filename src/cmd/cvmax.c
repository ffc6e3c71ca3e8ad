/*
 * cvmax prints the group with the largest coefficient of variation (CV), which
 * is the standard deviation divided by the mean.
 */

#include <math.h>
#include <stdlib.h>

#include "cli/command.h"
#include "lib/base/memory.h"
#include "lib/number/format.h"
#include "lib/stat/moments.h"
#include "query/agg/library.h"
#include "query/check/checks.h"
#include "query/summary/results.h"

#define CV_COLUMN 3 /* the CV's index among the output columns */

static const char *value_name;
static bool table_option, value_only, steadiest, sample;
static size_t top, min_rows = 1;

static const struct option_spec options[] = {
	{ 'c', "column", "COLUMN", "the values", ARG_COLUMNS,
	    .text = &value_name },
	{ 0, "table", NULL, "write every group's rows, mean, deviation and CV",
	    ARG_NONE, .flag = &table_option },
	{ 0, "top", "N", "write the first N rows of that table", ARG_COUNT,
	    .count = &top, .min = 1, .max = SIZE_MAX },
	{ 0, "value", NULL, "print the winning CV in place of the name",
	    ARG_NONE, .flag = &value_only },
	{ 0, "min", NULL, "rank the steadiest group first", ARG_NONE,
	    .flag = &steadiest },
	{ 0, "sample", NULL, "divide by n-1, not by n", ARG_NONE,
	    .flag = &sample },
	{ 0, "min-rows", "N", "leave out groups with fewer values", ARG_COUNT,
	    .count = &min_rows, .max = SIZE_MAX },
	{ 0 },
};

static const struct command command = {
	.name = "cvmax",
	.summary =
	    "Print the group whose values have the largest coefficient of variation.",
	.example = "cvmax -g team -c errors data.csv",
	.operands = "[FILE]...",
	.options = options,
	.shared_options = { metric_options },
};

static struct summary summary;
static struct list value;
static double *rough_cvs; /* by group, in floating point */

/* The table's four columns, then the versions of the last two for --sample. */
static const struct metric metrics[] = {
	{ "rows", &moments_count_aggregate, ROUND_NOT, 0,
	    { { &needed_kernel } } },
	{ "mean", &moments_mean_aggregate, ROUND_NOT, 0,
	    { { &needed_kernel } } },
	{ "psd", &population_sd_aggregate, ROUND_NOT, 0,
	    { { &needed_kernel } } },
	{ "cv", &population_cv_aggregate, ROUND_HALF_AWAY, 0,
	    { { &needed_kernel } } },
	{ "sd", &sample_sd_aggregate, ROUND_NOT, 0, { { &needed_kernel } } },
	{ "cv", &sample_cv_aggregate, ROUND_HALF_AWAY, 0,
	    { { &needed_kernel } } },
};

static bool
bind(void *context, struct header *header)
{
	(void)context;
	return list_bind_one(&value, header, value_name, "-c") &&
	    list_complete_pair(&summary.groups.columns, &value, header,
		"-g GROUP and -c VALUE");
}

/*
 * Orders groups with the winner first. CVs that are too close for doubles are
 * compared exactly, and true ties go by name.
 */
static int
compare_ranks(const void *left, const void *right)
{
	const uint32_t a = load32(left), b = load32(right);
	int order = ORDER(rough_cvs[a], rough_cvs[b]);

	if (rough_cvs[a] > 0 &&
	    fabs(rough_cvs[a] - rough_cvs[b]) <= 1e-12 * rough_cvs[a])
		order = moments_compare_cv(summary_state(&summary, 0, a),
		    summary_state(&summary, 0, b), sample);
	if (order == 0)
		return groups_compare(&summary.groups, a, b);
	return steadiest ? order : -order;
}

/* Stores the groups that have a CV, and returns their number, at least 1. */
static size_t
find_candidates(uint32_t *candidates)
{
	const size_t groups = groups_count(&summary.groups);
	size_t count = 0, undefined = 0;
	uint32_t example = 0;

	rough_cvs = allocate(groups, sizeof(*rough_cvs));
	for (uint32_t id = 0; id < groups; id++) {
		const struct moments *const m = summary_state(&summary, 0, id);

		if (m->count < MAX(min_rows, 1U + sample))
			continue;
		if (moments_mean_is_positive(m)) {
			rough_cvs[id] =
			    finite_or_die(moments_rough_cv(m, sample));
			candidates[count++] = id;
		} else if (undefined++ == 0)
			example = id;
	}
	if (undefined > 0)
		warning(
		    "left out %zu group%s whose mean is not positive, as that has no CV: %s%s",
		    undefined, PLURAL(undefined),
		    group_label(&summary.groups, example, true),
		    undefined > 1 ? " and others" : "");
	if (count == 0)
		die_no_figure("no group has %s and a positive mean",
		    min_rows > 1 || sample ? "enough values" : "a value");
	return count;
}

/*
 * Prints the winner's name, or its CV for --value. The CV is formatted in
 * either case, because the limits and --only-failing apply to it.
 */
static void
write_winner(uint32_t winner)
{
	const struct groups *const groups = &summary.groups;
	static struct report_rows cv, name;
	struct rational room;

	results_label_headings(&summary);
	report_start(true);
	report_cell(&cv, summary_result(&summary, CV_COLUMN, winner, &room),
	    ROUND_HALF_AWAY, true);
	if (!report_end_row(&cv) || value_only) {
		report_flush(&cv);
		return;
	}
	if (groups->columns.count > 1) {
		results_labels(&name, &summary, winner, 0);
		name.text.len--; /* the last separator */
	} else {
		const struct value plain =
		    group_name(groups, 0, group_key(groups, winner));

		value_format(&name.text, &plain, (struct notation){ NONE });
	}
	buffer_add_byte(&name.text, '\n');
	report_flush(&name);
}

int
main(int argc, char **argv)
{
	const struct words files = parse_command(&command, argc, argv);
	const bool as_table = table_option || top > 0;
	struct bindings bindings = empty_bindings();

	usage_if(value_only && as_table,
	    "--value prints one number, so it cannot go with --table or --top");
	report_prepare(reporting, !as_table);
	summary_open(&summary,
	    &(struct summary_spec){
		reporting->groups, reporting->ignore_case, .bind = bind },
	    files);
	bindings.nodes[0] =
	    graph_numbers(&summary.graph, value.items[0].column);
	for (size_t i = 0; i <= CV_COLUMN; i++)
		summary_add_column(&summary,
		    &metrics[sample && i >= 2 ? i + 2 : i], &bindings);
	summary_run(&summary,
	    checks_for((struct check_subject){
		.summary = &summary, .added = &value, .ranks_groups = true }));

	uint32_t *const ranked =
	    allocate(groups_count(&summary.groups), sizeof(*ranked));
	const size_t count = find_candidates(ranked);

	if (as_table) {
		qsort(ranked, count, sizeof(*ranked), compare_ranks);
		results_write(&summary, ranked,
		    top > 0 ? MIN(top, count) : count, CV_COLUMN, false);
	} else {
		for (size_t i = 1; i < count; i++)
			if (compare_ranks(&ranked[i], &ranked[0]) < 0)
				ranked[0] = ranked[i];
		write_winner(ranked[0]);
	}
	report_finish();
}
