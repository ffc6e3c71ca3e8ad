/* cvmax: which group varies most, for its size. */

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cell/values.h"
#include "cli/command.h"
#include "run/tool.h"
#include "stat/moments.h"
#include "summary/report.h"
#include "value/format.h"

static const char *value_name;
static bool tabling, valuing, steadiest, sample;
static size_t top, least_rows = 1;

static const struct option_spec options[] = {
	{ 'c', "column", "COLUMN", "the values", ARG_COLUMNS,
	    .text = &value_name },
	{ 0, "table", NULL, "write every group's rows, mean, deviation and CV",
	    ARG_NONE, .flag = &tabling },
	{ 0, "top", "N", "write the first N rows of that table", ARG_COUNT,
	    .count = &top, .least = 1, .most = SIZE_MAX },
	{ 0, "value", NULL, "print the winning CV in place of the name",
	    ARG_NONE, .flag = &valuing },
	{ 0, "min", NULL, "rank the steadiest group first", ARG_NONE,
	    .flag = &steadiest },
	{ 0, "sample", NULL, "divide by n-1, not by n", ARG_NONE,
	    .flag = &sample },
	{ 0, "min-rows", "N", "leave out groups with fewer values", ARG_COUNT,
	    .count = &least_rows, .most = SIZE_MAX },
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

struct scratch {
	struct grouping grouping;
	const struct number *values;
	size_t missing;
};

struct contender {
	double rough_cv;
	uint32_t group;
};

static struct groups groups;
static struct list value;
static struct moments *moments; /* by group */
static size_t moments_capacity;

static bool
bind(struct header *header)
{
	return groups_bind(&groups, header, reporting.groups) &&
	    list_bind_one(&value, header, value_name, "-c") &&
	    list_complete_pair(
		&groups.columns, &value, header, "-g GROUP and -c VALUE");
}

static bool
map(struct batch *batch, void *scratch)
{
	struct scratch *const s = scratch;

	if ((s->values = read_numbers(batch, value.items[0].column, STRICT)) ==
	    NULL)
		return false;
	s->missing =
	    messages.verbose ? count_missing(s->values, batch->count) : 0;
	return groups_map(&groups, batch, &s->grouping);
}

static bool
commit(struct batch *batch, void *scratch)
{
	struct scratch *const s = scratch;
	const uint32_t *const ids = groups_commit(&groups, batch, &s->grouping);
	const struct number *const values = s->values;
	const size_t count = batch->count;
	struct moments *const all =
	    ENLARGE(moments, moments_capacity, groups_count(&groups));

	for (size_t i = 0; i < count; i++) {
		__builtin_prefetch(
		    &all[ids[MIN(i + PREFETCH_AHEAD, count - 1)]]);
		moments_add(&all[ids[i]], values[i]);
	}
	tally_unused("missing value", s->missing);
	return true;
}

static int
compare_ranks(const void *left, const void *right)
{
	const struct contender *const a = left, *const b = right;
	int order = ORDER(a->rough_cv, b->rough_cv);

	if (a->rough_cv > 0 &&
	    fabs(a->rough_cv - b->rough_cv) <= 1e-12 * a->rough_cv)
		order = moments_compare_cv(
		    &moments[a->group], &moments[b->group], sample);
	if (order == 0)
		return groups_compare(&groups, a->group, b->group);
	return steadiest ? order : -order;
}

static size_t
find_contenders(struct contender *contenders)
{
	size_t count = 0, undefined = 0;
	uint32_t example = 0;

	for (uint32_t group = 0; group < groups_count(&groups); group++) {
		const struct moments *const m = &moments[group];

		if (m->count < MAX(least_rows, 1U + sample))
			continue;
		if (moments_mean_is_positive(m))
			contenders[count++] = (struct contender){
				finite_or_die(moments_rough_cv(m, sample)),
				group
			};
		else if (undefined++ == 0)
			example = group;
	}
	if (undefined > 0)
		warning(
		    "left out %zu group%s whose mean is not positive, as that has no CV: %s%s",
		    undefined, PLURAL(undefined), group_shown(&groups, example),
		    undefined > 1 ? " and others" : "");
	return count;
}

static _Noreturn void
report_table(struct contender *contenders, size_t count)
{
	const char *const headings[] = { "rows", "mean", sample ? "sd" : "psd",
		"cv" };
	struct figure figure;

	qsort(contenders, count, sizeof(*contenders), compare_ranks);
	report_group_headings(&groups);
	for (size_t i = 0; i < LENGTH(headings); i++)
		report_heading(text_of(headings[i]));
	report_start(false);
	for (size_t i = 0; i < count && (top == 0 || i < top); i++) {
		const struct moments *const m = &moments[contenders[i].group];

		report_group(&groups, contenders[i].group);
		report_count(m->count);
		moments_mean(m, &figure);
		format_real(report_value(), figure_to_double(&figure), '.');
		moments_deviation(m, sample, &figure);
		format_real(report_value(), figure_to_double(&figure), '.');
		moments_cv(m, sample, &figure);
		report_figure(&figure);
		report_judge();
		report_row();
	}
	report_finish();
}

/* The CV is judged, and printed or not, before the name takes its place. */
static _Noreturn void
report_winner(const struct contender *contenders, size_t count)
{
	const struct contender *winner = contenders;
	struct buffer name = { 0 };
	struct figure figure;

	for (size_t i = 1; i < count; i++)
		if (compare_ranks(&contenders[i], winner) < 0)
			winner = &contenders[i];
	report_group_headings(&groups);
	report_start(true);
	moments_cv(&moments[winner->group], sample, &figure);
	report_figure(&figure);
	report_judge();
	const struct text cv = report_take_row();

	if (valuing || cv.len == 0)
		report_write(cv);
	else if (groups.columns.count > 1) {
		report_group(&groups, winner->group);
		reporting.only_failing = false;
		report_row();
	} else {
		buffer_add(&name, group_name(&groups, winner->group, 0));
		buffer_add_byte(&name, '\n');
		report_write(buffer_text(&name));
	}
	report_finish();
}

int
main(int argc, char **argv)
{
	static const struct tool tool = { .map = map,
		.commit = commit,
		.scratch_size = sizeof(struct scratch),
		.skips_empty_rows = true,
		.minds_totals = true };
	static struct table table;
	const struct words files = parse_command(&command, argc, argv);

	tabling |= top > 0;
	usage_if(valuing && tabling,
	    "--value prints one CV, and --table and --top a table that has it");
	check_limits();
	output_may_be_bare(!tabling);
	open_input(&table, files, bind);
	run(&table, &tool);
	struct contender *const contenders =
	    allocate(groups_count(&groups), sizeof(*contenders));
	const size_t count = find_contenders(contenders);

	if (count == 0)
		die_no_figure("no group has %s and a positive mean",
		    least_rows > 1 || sample ? "enough values" : "a value");
	if (tabling)
		report_table(contenders, count);
	report_winner(contenders, count);
}
