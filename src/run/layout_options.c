#include "run/options.h"
#include "run/tool.h"

static const char *const marks[] = { "point", "comma", NULL };
static const char *const encodings[] = { "CP1250", "CP1251", "CP1252",
	"ISO-8859-1", "KOI8-R", "UTF-16BE", "UTF-16LE", "UTF-8", NULL };

const struct option_spec layout_options[] = {
	{ 'd', "delimiter", "CHAR", "input separator; detected by default",
	    ARG_CHARACTER, .character = &settings.table.separator,
	    .choices = separator_choices },
	{ 0, "no-header", NULL, "the first row is data; columns go by number",
	    ARG_NONE, .flag = &settings.table.no_header },
	{ 0, "header", "NAMES",
	    "the first row is data, and these are the names", ARG_TEXT,
	    .text = &settings.table.names },
	{ 0, "skip", "N", "pass over the first N lines", ARG_COUNT,
	    .count = &settings.table.skip, .most = SIZE_MAX - 1 },
	{ 0, "encoding", "NAME", "decode the input from this encoding",
	    ARG_TEXT, .text = &settings.table.encoding, .choices = encodings },
	{ 0, "decimal", "point|comma", "the decimal mark in cells", ARG_CHOICE,
	    .count = &settings.table.decimal, .choices = marks },
	{ 0, "pad", NULL, "fill short rows with empty cells", ARG_NONE,
	    .flag = &settings.table.pad },
	{ 0, "skip-bad", NULL, "leave bad rows out, and count them", ARG_NONE,
	    .flag = &settings.table.skip_bad },
	{ 0, "max-row", "SIZE", "the longest row allowed (64M)", ARG_SIZE,
	    .count = &settings.table.max_row, .least = 1,
	    .most = GREATEST_MAX_ROW },
	{ 0 },
};

void
check_layout_options(void)
{
	usage_if(settings.table.no_header && settings.table.names != NULL,
	    "--header names the columns, and --no-header says that they have no names");
}
