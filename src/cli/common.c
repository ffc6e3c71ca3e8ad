#include "cli/command.h"
#include "run/report.h"
#include "run/tool.h"

static const char *const marks[] = { "point", "comma", NULL };
static const char *const orders[] = { "dmy", "mdy", NULL };
static const char *const separators[] = { "tab", ",", ";", "|", NULL };
static const char *const encodings[] = { "CP1250", "CP1251", "CP1252",
	"ISO-8859-1", "KOI8-R", "UTF-16BE", "UTF-16LE", "UTF-8", NULL };

const struct option_spec common_options[] = {
	{ 'd', "delimiter", "CHAR", "input separator; detected by default",
	    VALUE_CHARACTER, .character = &settings.table.separator,
	    .choices = separators },
	{ 'D', "output-delimiter", "CHAR", "output separator", VALUE_CHARACTER,
	    .character = &settings.table.output_separator,
	    .choices = separators },
	{ 'o', "output", "FILE", "replace FILE, only if all goes well",
	    VALUE_FILE, .text = &settings.output },
	{ 0, "no-header", NULL, "the first row is data; columns go by number",
	    VALUE_NONE, .flag = &settings.table.no_header },
	{ 0, "header", "NAMES",
	    "the first row is data, and these are the names", VALUE_TEXT,
	    .text = &settings.table.names },
	{ 0, "skip", "N", "pass over the first N lines", VALUE_COUNT,
	    .count = &settings.table.skip, .most = SIZE_MAX - 1 },
	{ 0, "encoding", "NAME", "decode the input from this encoding",
	    VALUE_TEXT, .text = &settings.table.encoding,
	    .choices = encodings },
	{ 0, "decimal", "point|comma", "the decimal mark in cells",
	    VALUE_CHOICE, .count = &settings.table.decimal, .choices = marks },
	{ 0, "date-order", "dmy|mdy", "how to read 03/04/2025", VALUE_CHOICE,
	    .count = &settings.table.date_order, .choices = orders },
	{ 0, "na", "WORD", "one more word for a missing value", VALUE_WORDS,
	    .words = &settings.table.missing },
	{ 0, "pad", NULL, "fill short rows with empty cells", VALUE_NONE,
	    .flag = &settings.table.pad },
	{ 0, "skip-bad", NULL, "leave bad rows out, and count them", VALUE_NONE,
	    .flag = &settings.table.skip_bad },
	{ 0, "max-row", "SIZE", "the longest row allowed (64M)", VALUE_SIZE,
	    .count = &settings.table.max_row, .least = 1,
	    .most = GREATEST_MAX_ROW },
	{ 'j', "threads", "N", "the most threads to use", VALUE_COUNT,
	    .count = &settings.threads, .least = 1, .most = MOST_THREADS },
	{ 0, "verbose", NULL, "say what was detected, used and skipped",
	    VALUE_NONE, .flag = &messages.verbose },
	{ 0, "quiet", NULL, "no warnings and no progress", VALUE_NONE,
	    .flag = &messages.quiet },
	{ 'h', "help", NULL, "show a summary of the options", VALUE_NONE,
	    .flag = NULL },
	{ 'V', "version", NULL, "show the version", VALUE_NONE, .flag = NULL },
	{ 0 },
};

const struct option_spec metric_options[] = {
	{ 'g', "group", "LIST",
	    "one result for each group; date:month cuts a date", VALUE_COLUMNS,
	    .text = &reporting.groups, .choices = period_names },
	{ 'p', "precision", "N", "digits after the point (2)", VALUE_COUNT,
	    .count = &reporting.decimals, .most = MOST_DECIMALS },
	{ 0, "fail-above", "X",
	    "exit 1 if the first metric is above X, or empty", VALUE_NUMBER,
	    .text = &reporting.above },
	{ 0, "fail-below", "X",
	    "exit 1 if the first metric is below X, or empty", VALUE_NUMBER,
	    .text = &reporting.below },
	{ 0, "only-failing", NULL, "print only what fails a limit", VALUE_NONE,
	    .flag = &reporting.only_failing },
	{ 0 },
};
