/* drawdown: the largest fall from a running peak. */

#include "cell/convention.h"
#include "cmd/drawdown/job.h"
#include "store/sorter.h"
#include "value/date_parse.h"

const char *const metric_names[] = { "drawdown", "current", "ulcer", "rows",
	NULL };

struct job job = { .memory = DEFAULT_MEMORY, .view = &figures_view };

static const char *time_name, *value_names;
static bool sorted, episodes, series, plot, absolute, returns;

static const struct option_spec options[] = {
	{ 't', "time", "COLUMN", "dates, timestamps or numbers, in any order",
	    ARG_COLUMNS, .text = &time_name },
	{ 'c', "column", "LIST", "the values, one column or several",
	    ARG_COLUMNS, .text = &value_names },
	{ 'm', "metric", "LIST", "the figures to print, from:", ARG_PICKS,
	    .picks = &job.metrics, .choices = metric_names },
	{ 0, "episodes", NULL, "write each fall, deepest first", ARG_NONE,
	    .flag = &episodes },
	{ 0, "top", "N", "only the N deepest episodes of each series",
	    ARG_COUNT, .count = &job.top, .least = 1, .most = SIZE_MAX },
	{ 0, "series", NULL, "write every row's peak and drawdown", ARG_NONE,
	    .flag = &series },
	{ 0, "plot", NULL, "draw the value and its drawdown", ARG_NONE,
	    .flag = &plot },
	{ 0, "ascii", NULL, "draw the plot in ASCII", ARG_NONE,
	    .flag = &job.ascii },
	{ 0, "absolute", NULL, "falls in the column's units, not percent",
	    ARG_NONE, .flag = &absolute },
	{ 0, "returns", NULL, "the column holds returns, such as 0.01 or 1%",
	    ARG_NONE, .flag = &returns },
	{ 0, "sorted", NULL, "the rows are in time order; stream them",
	    ARG_NONE, .flag = &sorted },
	{ 0, "input-order", NULL, "take the rows as they come", ARG_NONE,
	    .flag = &job.input_order },
	{ 0, "memory", "SIZE",
	    "sort in this much, then spill to $TMPDIR (256M)", ARG_SIZE,
	    .count = &job.memory, .least = 1, .most = SIZE_MAX / 2 },
	{ 0 },
};

static const struct command command = {
	.name = "drawdown",
	.summary =
	    "Print the largest fall of a CSV column from its running peak, in percent.",
	.example = "drawdown -t date -c opened_tickets -g area data.csv",
	.operands = "[FILE]...",
	.options = options,
	.shared_options = { metric_options },
};

static void
choose_view(void)
{
	const int views = episodes + series + plot + (job.metrics.count > 0);

	usage_if(views > 1,
	    "-m, --episodes, --series and --plot are each a whole output; give one");
	usage_if(job.top > 0 && !episodes,
	    "--top counts episodes, so it needs --episodes");
	usage_if(job.ascii && !plot,
	    "--ascii is a form of --plot, so it needs that");
	usage_if(plot && reporting.groups != NULL,
	    "--plot draws one series; pick the group with csvfilter");
	usage_if(absolute && returns,
	    "returns have no units for --absolute to measure in");
	usage_if(sorted && job.input_order,
	    "--sorted checks the times, and --input-order ignores them");
	job.basis = absolute ? BASIS_ABSOLUTE :
	    returns          ? BASIS_RETURNS :
			       BASIS_PERCENT;
	job.view = episodes ? &episodes_view :
	    series          ? &series_view :
	    plot            ? &plot_view :
			      &figures_view;
	job.metrics.count =
	    MAX(job.metrics.count, 1); /* the first is drawdown already */
	job.worst_only = job.view == &figures_view && job.metrics.count == 1 &&
	    job.metrics.items[0] == METRIC_DRAWDOWN && !returns;
}

static bool
bind(struct header *header)
{
	bool cuts = false;

	if (!groups_bind(&job.groups, header, reporting.groups) ||
	    !list_bind_one(&job.time, header, time_name, "-t") ||
	    !list_bind(&job.values, header, value_names, NULL))
		return false;
	for (size_t i = 0; i < job.groups.columns.count; i++)
		cuts |= job.groups.columns.items[i].suffixes != 0;
	if (job.values.count == 0 && count_unused(header) == 1)
		list_add_unused(&job.values, header);
	if (job.values.count > 0)
		return true;
	/* A date that is cut into groups is the time, so two more are one too
	 * many. */
	if (cuts)
		return header_complain(header,
		    "name the values with -c; the header has %s",
		    header_listing(header));
	return list_complete_pair(
	    &job.time, &job.values, header, "-t TIME and -c VALUE");
}

/* 20250131 may be a date or an id, so it is taken only for want of a better. */
static size_t
find_dates(const struct table *table, const struct row *row)
{
	size_t found = NONE;

	for (size_t i = 0; i < MIN(row->count, table->header.count); i++) {
		const struct text cell = row_cell(row, i);

		if (list_has(&job.values, i) || !is_date(cell))
			continue;
		if (type_of(table, cell) == TYPE_DATE)
			return i;
		found = MIN(found, i);
	}
	return found;
}

static void
choose_time(struct table *table)
{
	job.input_order |= table->header.count == 1 && time_name == NULL;
	job.streaming = job.input_order || sorted;
	if (job.input_order && (time_name == NULL || job.view == &figures_view))
		job.time.count = 0;
	if (job.input_order || job.time.count > 0)
		return;
	const struct row *const row = table_peek(table);
	const size_t column = row != NULL ? find_dates(table, row) : NONE;

	if (column != NONE) {
		list_add(&job.time, &table->header, column);
		remark(
		    "the time is column %s", SHOW(table->header.names[column]));
	} else if (row != NULL || table->files.count > 1)
		die("%s: no column holds a date in the first row; name the time with -t, or "
		    "take the rows as they come with --input-order",
		    table->source.name.text);
}

int
main(int argc, char **argv)
{
	static struct table table;
	const struct words files = parse_command(&command, argc, argv);

	choose_view();
	check_limits();
	output_may_be_bare(reporting.groups == NULL &&
	    job.view == &figures_view && job.metrics.count == 1);
	open_input(&table, files, bind);
	usage_if(plot && job.values.count > 1,
	    "--plot draws one series; give -c one column");
	choose_time(&table);
	job.view->start();
	run(&table, &reader);
	order_finish();
	job.view->finish();
	report_finish();
}
