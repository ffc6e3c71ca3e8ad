/*
 * drawdown prints the largest fall of a column from its running peak. It is a
 * summary whose rows pass through a timeline, and it has four views, or kinds
 * of output. The arithmetic is in lib/stat/drawdown.c.
 *
 *   main.c           the options, and the choice of view
 *   columns.c        the time column and the value columns
 *   view.c           what the views share
 *   metrics.c        the default view, and the table of metrics for -m
 *   growth.c         the metrics of a series' first and last points
 *   episode_stats.c  the metrics of its episodes
 *   episodes.c       --episodes
 *   series.c         --series
 *   series_rows.c    the printing of its rows
 *   plot.c           --plot: gathers the points for the library in plot/
 */

#include "cli/command.h"
#include "cli/options/plot.h"
#include "cmd/drawdown/drawdown.h"
#include "query/check/checks.h"

struct drawdown_job job;

static const char *value_names, *start, *metric_names[MAX_PICKS];
static bool episodes, series, plot, absolute, levels, bare_returns,
    bare_changes, carry, no_carry, svg, ascii;
static struct picks picked;

static const char *const units[] = {
	[UNIT_PERCENT - 1] = "percent", [UNIT_FRACTION - 1] = "fraction", NULL
};

static const struct option_spec options[] = {
	{ 'c', "column", "LIST", "the values, one column or several",
	    ARG_COLUMNS, .text = &value_names },
	{ 'm', "metric", "LIST", "the figures to print, from:", ARG_PICKS,
	    .picks = &picked, .choices = metric_names },
	{ 0, "episodes", NULL, "write each fall, deepest first", ARG_NONE,
	    .flag = &episodes },
	{ 0, "top", "N", "write the N deepest episodes of each series",
	    ARG_COUNT, .count = &job.top, .min = 1, .max = SIZE_MAX },
	{ 0, "series", NULL, "write every row's peak and drawdown", ARG_NONE,
	    .flag = &series },
	{ 0, "plot", NULL, "draw the value and its drawdown", ARG_NONE,
	    .flag = &plot },
	{ 0, "log", NULL, "draw the value on a logarithmic scale", ARG_NONE,
	    .flag = &job.log },
	{ 0, "svg", NULL, "draw the plot as SVG", ARG_NONE, .flag = &svg },
	{ 0, "ascii", NULL, "draw the plot in ASCII", ARG_NONE,
	    .flag = &ascii },
	{ 0, "absolute", NULL, "falls in the column's units, not percent",
	    ARG_NONE, .flag = &absolute },
	{ 0, "levels", NULL,
	    "the column holds levels, though some are negative", ARG_NONE,
	    .flag = &levels },
	{ 0, "returns", "UNIT",
	    "the column holds returns, in percent or as a fraction", ARG_CHOICE,
	    .count = &job.unit, .choices = units, .bare = &bare_returns },
	{ 0, "changes", "START",
	    "the column holds gains and losses, added to START", ARG_NUMBER,
	    .text = &start, .bare = &bare_changes },
	{ 0, "carry", NULL, "start each period of -g from the value before it",
	    ARG_NONE, .flag = &carry },
	{ 0, "no-carry", NULL, "start each period from its own first value",
	    ARG_NONE, .flag = &no_carry },
	{ 0, "per-year", "N", "N rows make a year, for cagr and calmar",
	    ARG_COUNT, .count = &job.per_year, .min = 1, .max = UINT32_MAX },
	{ 0 },
};

static const struct command command = {
	.name = "drawdown",
	.summary =
	    "Print the largest fall of a CSV column from its running peak, in percent.",
	.example = "drawdown -t date -c opened_tickets -g area data.csv",
	.operands = "[FILE]...",
	.options = options,
	.shared_options = { time_options, timeline_options, metric_options },
};

static const struct view *
choose_view(void)
{
	episodes |= job.top > 0;
	usage_if(episodes + series + plot + (picked.count > 0) > 1,
	    "these choose different outputs, so give only one: -m, --episodes (or --top), --series, --plot");
	usage_if((ascii || svg || job.log) && !plot,
	    "--ascii, --svg and --log change the picture, so they need --plot");
	if (plot)
		job.style = choose_plot_style(svg, ascii);
	usage_if(plot && reporting->groups != NULL,
	    "--plot draws one series; pick the group with csvfilter");
	/* Without -m, items[0] is still 0, which is the drawdown metric. */
	job.metrics = picked;
	job.metrics.count = MAX(picked.count, 1);
	if (episodes)
		return &episodes_view;
	if (series)
		return &series_view;
	return plot ? &plot_view : &metrics_view;
}

static void
choose_basis(void)
{
	struct basis *const basis = &job.basis;
	const bool returns = bare_returns || job.unit != UNIT_UNSTATED;
	const bool changes = bare_changes || start != NULL;
	struct numeral numeral;

	usage_if(absolute && returns,
	    "returns have no units for --absolute to measure in");
	usage_if(returns && changes,
	    "returns are compounded, and changes summed; give --returns or --changes");
	usage_if(levels && (returns || changes),
	    "--levels says that the values are neither returns nor changes; give just one");
	basis->values = returns ? VALUES_ARE_RETURNS :
	    changes             ? VALUES_ARE_CHANGES :
				  VALUES_ARE_LEVELS;
	basis->start = number_whole(returns);
	basis->absolute = absolute || (changes && start == NULL);
	if (start != NULL && numeral_parse(text_of(start), '.', &numeral))
		basis->start = number_from_numeral(&numeral);
	usage_if(changes && !basis->absolute && number_sign(basis->start) <= 0,
	    "a fall from a START that is not above zero has no percentage; add --absolute");
}

/*
 * Only levels need carrying. A return or a change is already a move, so the
 * move into a period is in that period's first row.
 */
static void
choose_carry(void)
{
	const struct list *const groups = &job.summary.groups.columns;
	const bool of_levels = job.basis.values == VALUES_ARE_LEVELS;
	enum grain finest = GRAIN_MISSING;

	for (size_t i = 0; i < groups->count; i++)
		finest = MAX(finest, groups->items[i].period.grain);
	usage_if(carry && no_carry, "give --carry or --no-carry, not both");
	usage_if(carry && finest == GRAIN_MISSING,
	    "--carry needs a column cut into periods, as in -g date:month");
	usage_if(carry && start != NULL,
	    "--changes=START starts each period afresh; to carry the level on, compute it with cumsum() in csvderive");
	job.series.carries = carry && of_levels;
	if (!carry && !no_carry && of_levels && has_trait(IS_GROWTH) &&
	    finest != GRAIN_MISSING && finest <= GRAIN_WEEK)
		warning(
		    "each period is measured from its own first value, which leaves out the move into it; "
		    "for calendar returns give --carry, and otherwise --no-carry");
}

static bool
bind(void *context, struct header *header)
{
	const struct list *const groups = &job.summary.groups.columns;

	(void)context;
	if (!list_bind(&job.values, header, value_names, NULL))
		return false;
	if (job.values.count == 0 && count_unused(header) == 1)
		list_add_unused(&job.values, header);
	if (job.values.count > 0)
		return true;
	/* A date that -g cuts is the time, so guess no second time column. */
	for (size_t i = 0; i < groups->count; i++)
		if (is_period(groups->items[i].period))
			return header_complain(header,
			    "name the values with -c; the header has %s",
			    header_listing(header));
	return list_complete_pair(&job.series.time.columns, &job.values, header,
	    "-t TIME and -c VALUE");
}

static struct checks *
start_checks(void)
{
	return checks_for((struct check_subject){ .summary = &job.summary,
	    .added =
		job.basis.values == VALUES_ARE_CHANGES ? &job.values : NULL,
	    .measures_lengths = has_trait(IS_LENGTH),
	    .guesses_levels =
		job.basis.values == VALUES_ARE_LEVELS && !absolute && !levels,
	    .guesses_returns_unit = bare_returns && job.unit == UNIT_UNSTATED,
	    .guesses_time_of_changes = job.basis.values == VALUES_ARE_CHANGES &&
		timing->time == NULL && job.series.time.columns.count > 0,
	    .percent_returns = job.unit == UNIT_PERCENT,
	    .per_year = has_trait(IS_YEARLY) ? job.per_year : 0 });
}

int
main(int argc, char **argv)
{
	list_metrics(metrics, metric_names);
	const struct words files = parse_command(&command, argc, argv);
	const struct view *const view = choose_view();

	choose_basis();
	check_metrics();
	check_time_options();
	time_order_init(&job.series.time, timing);
	report_prepare(reporting,
	    reporting->groups == NULL && view == &metrics_view &&
		job.metrics.count == 1);
	summary_open(&job.summary,
	    &(struct summary_spec){ reporting->groups, reporting->ignore_case,
		.bind = bind, .value_columns = &job.values,
		.value_heading = "column", .series = &job.series },
	    files);
	usage_if(plot && job.values.count > 1,
	    "--plot draws one series; give -c one column");
	choose_time(view != &metrics_view ||
	    has_trait(IS_TIME | IS_LENGTH | IS_YEARLY));
	choose_carry();
	add_value_nodes();
	view->start();
	summary_run(&job.summary, start_checks());
	view->finish();
	report_finish();
}
