/* mape's options, and the checks on which of them go together. */

#include "cli/command.h"
#include "cmd/mape/mape.h"
#include "lib/base/memory.h"

struct mape_job job;

static struct picks picked;
static size_t season;
static const char *metric_names[MAX_PICKS], *quantiles, *level;

static const struct option_spec options[] = {
	{ 'a', "actual", "COLUMN", "the actual values", ARG_COLUMNS,
	    .text = &job.actual },
	{ 'f', "forecast", "LIST", "the forecasts, one column or several",
	    ARG_COLUMNS, .text = &job.forecasts },
	{ 'm', "metric", "LIST", "the figures to print, from:", ARG_PICKS,
	    .picks = &picked, .choices = metric_names },
	{ 0, "abs-actual", NULL,
	    "use negative actuals too, dividing by their size", ARG_NONE,
	    .flag = &job.using_negatives },
	{ 0, "weight", "COLUMN", "weight each mean and sum by this",
	    ARG_COLUMNS, .text = &job.weight },
	{ 0, "quantile", "LIST", "each forecast's quantile, for pinball",
	    ARG_TEXT, .text = &quantiles },
	{ 0, "interval", "LOW,HIGH",
	    "an interval's columns, for coverage and msis", ARG_COLUMNS,
	    .text = &job.interval },
	{ 0, "level", "PERCENT", "the interval's level (95)", ARG_NUMBER,
	    .text = &level },
	{ 0, "train", "FILE", "the history that scales mase, rmsse and msis",
	    ARG_FILE, .text = &job.train },
	{ 0, "season", "N", "a season of the history is N rows (1)", ARG_COUNT,
	    .count = &season, .min = 1, .max = SIZE_MAX },
	{ 'k', "key", "LIST", "what names a series in both tables (as -g)",
	    ARG_COLUMNS, .text = &job.keys, .choices = group_suffixes },
	{ 0 },
};

static const struct command command = {
	.name = "mape",
	.summary =
	    "Print the mean absolute percentage error of forecasts in a CSV table.",
	.example = "mape -a actual_moves -f predicted_moves data.csv",
	.operands = "[FILE]...",
	.notes =
	    "An error is actual minus forecast, so me is positive if forecasts are too low.\n",
	.options = options,
	.shared_options = { time_options, timeline_options, metric_options },
};

/* Parses a plain number that lies strictly between `low` and `high`. */
static bool
parse_between(struct text text, int low, int high, struct wide_decimal *value)
{
	struct numeral numeral;

	if (!numeral_parse_plain(trim_spaces(text), &numeral))
		return false;
	*value = wide_of(number_from_numeral(&numeral));
	return wide_compare(*value, wide_exact(low, 0)) > 0 &&
	    wide_compare(*value, wide_exact(high, 0)) < 0;
}

static void
parse_quantiles(void)
{
	struct parser words = { 0 };

	usage_if(!split_list(&words, quantiles),
	    "--quantile takes numbers with commas between, as in 0.1,0.9");
	job.quantile_count = words.row.count;
	job.quantiles = allocate(words.row.count, sizeof(*job.quantiles));
	for (size_t i = 0; i < words.row.count; i++)
		if (!parse_between(
			row_cell(&words.row, i), 0, 1, &job.quantiles[i]))
			die_usage(
			    "--quantile takes fractions between 0 and 1, as in 0.1,0.9, not \"%s\"",
			    SHOW(row_cell(&words.row, i)));
	parser_free(&words);
}

static void
parse_level(void)
{
	struct text text = text_of(level != NULL ? level : "95");
	struct wide_decimal percent;

	text_take_end(&text, "%");
	if (!parse_between(text, 1, 100, &percent))
		die_usage(
		    "--level takes a percentage between 1 and 100, such as 80, not \"%s\"",
		    SHOW(text));
	job.penalty = wide_divide(
	    wide_exact(200, 0), wide_subtract(wide_exact(100, 0), percent));
}

/*
 * Requires `option` if a chosen metric has `trait`. Refuses the option without
 * -m, because the user would mistake the default MAPE for another figure.
 */
static void
check_need(unsigned trait, const char *given, const char *option)
{
	if (given != NULL && picked.count == 0)
		die_usage(
		    "%s does nothing for the default metric; name one that uses it with -m",
		    option);
	for (size_t m = 0; given == NULL && m < picked.count; m++)
		if ((metrics[picked.items[m]].traits & trait) != 0)
			die_usage("%s needs %s", metrics[picked.items[m]].name,
			    option);
}

static void
check_history(struct words files)
{
	bool reads_stdin = files.count == 0;

	for (size_t i = 0; i < files.count; i++)
		reads_stdin |= strcmp(files.items[i], "-") == 0;
	usage_if(job.train == NULL &&
		(season > 0 || job.keys != NULL || timing->time != NULL),
	    "--season, -k and -t describe the history, so they need --train=FILE");
	usage_if(
	    reads_stdin && job.train != NULL && strcmp(job.train, "-") == 0,
	    "the history and the forecasts cannot both be stdin");
	usage_if(timing->time == NULL &&
		(timing->sorted || timing->ties == TIES_REVERSE),
	    "--sorted and --ties=reverse are about the history's times, so they need -t");
	check_time_options();
	job.season = MAX(season, 1);
}

struct words
read_options(int argc, char **argv)
{
	list_metrics(metrics, metric_names);
	const struct words files = parse_command(&command, argc, argv);

	check_need(SCALED, job.train, "--train=FILE");
	check_need(OF_QUANTILE, quantiles, "--quantile=LIST");
	check_need(OF_INTERVAL, job.interval, "--interval=LOW,HIGH");
	/* Without -m, items[0] is still 0, which is the mape metric. */
	job.metrics = picked;
	job.metrics.count = MAX(picked.count, 1);
	for (size_t m = 0; m < job.metrics.count; m++)
		job.traits |= metrics[job.metrics.items[m]].traits;
	usage_if(job.weight != NULL && has_trait(UNWEIGHTED),
	    "mdape is a median, so it cannot go with --weight");
	usage_if(level != NULL && job.interval == NULL,
	    "--level describes an interval, so it needs --interval=LOW,HIGH");
	check_history(files);
	if (quantiles != NULL)
		parse_quantiles();
	parse_level();
	return files;
}
