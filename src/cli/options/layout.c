#include <stdlib.h>

#include "cli/options/shared.h"
#include "engine/tool.h"

static const char *const marks[] = { "point", "comma", NULL };
static const char *const encodings[] = { "CP1250", "CP1251", "CP1252",
	"ISO-8859-1", "KOI8-R", "UTF-16BE", "UTF-16LE", "UTF-8", NULL };

static const char *const quotings[] = { "none", "backslash", NULL };

static_assert(QUOTES_NONE == 1 && QUOTES_BACKSLASH == 2 &&
	CONVENTION_POINT == 1 && CONVENTION_COMMA == 2,
    "a choice counts from one");

static void
set_skip(const char *value)
{
	static const struct option_spec lines = { .name = "skip",
		.kind = ARG_COUNT,
		.count = &settings.table.skip,
		.max = SIZE_MAX - 1 };

	apply_option(&lines, value);
	settings.table.skip_given = true;
}

static void
add_until(const char *value)
{
	usage_if(value[0] == '\0',
	    "--until= is given no text; for a blank line, write --until alone");
	add_word(&settings.table.until, value);
}

static void
limit_bad_rows(const char *value)
{
	struct table_options *const options = &settings.table;
	const size_t digits = strspn(value, "0123456789");
	const size_t len = strspn(value, "0123456789.");
	char *end;

	options->skip_bad = true;
	options->bad_limit = value;
	options->bad_in_percent = strcmp(value + len, "%") == 0;
	options->max_bad = strtod(value, &end);
	if (digits == 0 || end != value + len ||
	    (options->bad_in_percent ? options->max_bad > 100 :
				       value[digits] != '\0'))
		die_usage("--skip-bad takes a number of rows, or a share such "
			  "as 0.5%%, not \"%s\"",
		    SHOW_STRING(value));
}

const struct option_spec layout_options[] = {
	{ 'd', "delimiter", "CHAR", "input separator; detected by default",
	    ARG_CHARACTER, .character = &settings.table.separator,
	    .choices = separator_choices },
	{ 0, "no-header", NULL, "the first row is data; columns go by number",
	    ARG_NONE, .flag = &settings.table.no_header },
	{ 0, "header", "NAMES",
	    "the first row is data, and these are the names", ARG_TEXT,
	    .text = &settings.table.names },
	{ 0, "skip", "N", "pass over the first N lines", ARG_CALL,
	    .call = set_skip },
	{ 0, "header-rows", "N", "the header is N rows", ARG_COUNT,
	    .count = &settings.table.header_rows, .min = 1,
	    .max = MAX_HEADER_ROWS },
	{ 0, "until", "TEXT", "end at a row that starts so, or a blank line",
	    ARG_CALL, .call = add_until, .bare = &settings.table.until_blank },
	{ 0, "no-totals", NULL, "no row is a total", ARG_NONE,
	    .flag = &settings.table.no_totals },
	{ 0, "file-column", "NAME", "add a column with the file's name",
	    ARG_TEXT, .text = &settings.table.file_column },
	{ 0, "quotes", "none|backslash", "no quoting, or \\\" inside quotes",
	    ARG_CHOICE, .count = &settings.table.quotes, .choices = quotings },
	{ 0, "encoding", "NAME", "decode the input from this encoding",
	    ARG_TEXT, .text = &settings.table.encoding, .choices = encodings },
	{ 0, "decimal", "point|comma", "the decimal mark in cells", ARG_CHOICE,
	    .count = &settings.table.decimal, .choices = marks },
	{ 0, "pad", NULL, "fill short rows with empty cells", ARG_NONE,
	    .flag = &settings.table.pad },
	{ 0, "skip-bad", "N|N%", "leave bad rows out, up to any limit",
	    ARG_CALL, .call = limit_bad_rows,
	    .bare = &settings.table.skip_bad },
	{ 0, "max-row", "SIZE", "the longest row allowed (64M)", ARG_SIZE,
	    .count = &settings.table.max_row, .min = 1, .max = MAX_ROW_LIMIT },
	{ 0 },
};

void
check_layout_options(void)
{
	usage_if(settings.table.no_header && settings.table.names != NULL,
	    "--header names the columns, and --no-header says that they have no names");
	usage_if(settings.table.header_rows > 0 &&
		(settings.table.no_header || settings.table.names != NULL),
	    "--header-rows counts the rows of a header, and the first row is said to be data");
}
