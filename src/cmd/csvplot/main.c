/*
 * csvplot draws a table as lines, bars or a histogram.
 *
 *   main.c     the options
 *   columns.c  chooses the time, the labels and the values
 *   gather.c   reads the rows into series
 *   draw.c     names the series, and hands them to the library in plot/
 */

#include "cli/command.h"
#include "cli/options/plot.h"
#include "cmd/csvplot/csvplot.h"

struct plot_job job;

static const char *value_names, *group_names;
static bool bars, bare_histogram, svg, ascii, ignore_case;

static const struct option_spec options[] = {
	{ 't', "time", "COLUMN", "what goes along the bottom: dates or numbers",
	    ARG_COLUMNS, .text = &job.time.names },
	{ 'c', "column", "LIST",
	    "the values; by default, every column of numbers", ARG_COLUMNS,
	    .text = &value_names },
	{ 'g', "group", "LIST", "a line for each group, or the labels of bars",
	    ARG_COLUMNS, .text = &group_names, .choices = group_suffixes },
	{ 'i', "ignore-case", NULL,
	    "join the groups whose names differ only in case", ARG_NONE,
	    .flag = &ignore_case },
	{ 0, "bars", NULL, "draw a bar for each row", ARG_NONE, .flag = &bars },
	{ 0, "histogram", "BINS", "draw how often the values occur", ARG_COUNT,
	    .count = &job.bins, .min = 1, .max = MAX_BINS,
	    .bare = &bare_histogram },
	{ 0, "log", NULL, "put the values on a logarithmic scale", ARG_NONE,
	    .flag = &job.log },
	{ 0, "title", "TEXT", "write this above the picture", ARG_TEXT,
	    .text = &job.title },
	{ 0, "svg", NULL, "write SVG, as -o NAME.svg also does", ARG_NONE,
	    .flag = &svg },
	{ 0, "ascii", NULL, "draw lines and bars in ASCII", ARG_NONE,
	    .flag = &ascii },
	{ 0 },
};

static const struct command command = {
	.name = "csvplot",
	.summary =
	    "Draw a CSV table as lines, bars or a histogram, in the terminal or as SVG.",
	.example =
	    "csvplot -t date -c actual,forecast -o accuracy.svg data.csv",
	.operands = "[FILE]...",
	.options = options,
};

static bool
bind(void *context, struct header *header)
{
	(void)context;
	return times_bind(&job.time, header) &&
	    groups_bind(&job.groups, header, group_names) &&
	    list_bind(&job.values, header, value_names, NULL);
}

/* Text in a file with such a name would only look like a damaged picture. */
static void
refuse_other_image(void)
{
	static const char *const endings[] = { ".png", ".jpg", ".jpeg", ".gif",
		".pdf" };
	const char *const dot =
	    settings->output != NULL ? strrchr(settings->output, '.') : NULL;

	for (size_t i = 0; dot != NULL && i < LENGTH(endings); i++)
		usage_if(text_is_word(text_of(dot), endings[i]),
		    "the only image format is SVG; end the file's name in .svg");
}

int
main(int argc, char **argv)
{
	const struct words files = parse_command(&command, argc, argv);
	const bool histogram = bare_histogram || job.bins > 0;
	struct buffer out = { 0 };

	usage_if(bars && histogram, "give --bars or --histogram, not both");
	usage_if(job.time.names != NULL && (bars || histogram),
	    "only lines are placed by time; to label bars by a column, name it with -g");
	usage_if(
	    settings->table.output_separator != '\0' && !settings->table.blanks,
	    "a picture has no separator for -D to set");
	refuse_other_image();
	job.kind = bars ? CHART_BARS :
	    histogram   ? CHART_HISTOGRAM :
			  CHART_LINES;
	job.style = choose_plot_style(svg, ascii);
	output_omit_failure_line();
	groups_init(&job.groups, ignore_case);
	open_input(&job.table, files, bind, NULL);
	guess_columns();
	gather_series();
	if (job.series_count == 0)
		die_no_figure("no row has a number to draw");
	draw_picture(&out);
	output_write(buffer_text(&out));
	finish(STATUS_DONE);
}
