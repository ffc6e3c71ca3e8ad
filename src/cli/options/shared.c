/* The options that every tool has. */

#include <stdlib.h>

#include "cli/options/shared.h"
#include "csv/column/convention.h"
#include "lib/date/clock.h"
#include "lib/date/date_parse.h"

static struct settings parsed = { .table.max_row = DEFAULT_MAX_ROW };
const struct settings *const shared_settings = &parsed;

static const char *const separator_choices[] = { "tab", ",", ";", "|", NULL };
static const char *const input_separators[] = { "tab", "blanks", ",", ";", "|",
	NULL };
static const char *const marks[] = { "point", "comma", NULL };
static const char *const encodings[] = { "CP1250", "CP1251", "CP1252",
	"ISO-8859-1", "KOI8-R", "UTF-16BE", "UTF-16LE", "UTF-8", NULL };

static const char *const quotings[] = { "none", "backslash", NULL };

static_assert(QUOTES_NONE == 1 && QUOTES_BACKSLASH == 2 &&
	CONVENTION_POINT == 1 && CONVENTION_COMMA == 2,
    "a choice counts from one");

static void
set_separator(const char *value)
{
	static const struct option_spec character = { .name = "delimiter",
		.kind = ARG_CHARACTER,
		.character = &parsed.table.separator };

	parsed.table.blanks = strcmp(value, "blanks") == 0;
	apply_option(&character, parsed.table.blanks ? "tab" : value);
}

static void
set_skip(const char *value)
{
	static const struct option_spec lines = { .name = "skip",
		.kind = ARG_COUNT,
		.count = &parsed.table.skip,
		.max = SIZE_MAX - 1 };

	apply_option(&lines, value);
	parsed.table.skip_given = true;
}

static void
add_until(const char *value)
{
	usage_if(value[0] == '\0',
	    "--until= is given no text; for a blank line, write --until alone");
	add_word(&parsed.table.until, value);
}

/* Parses the N or N% of --skip-bad. */
static void
limit_bad_rows(const char *value)
{
	struct table_options *const t = &parsed.table;
	const size_t digits = strspn(value, "0123456789");
	const size_t len = strspn(value, "0123456789.");
	char *end;

	t->skip_bad = true;
	t->bad_limit = value;
	t->bad_in_percent = strcmp(value + len, "%") == 0;
	t->max_bad = strtod(value, &end);
	if (digits == 0 || end != value + len ||
	    (t->bad_in_percent ? t->max_bad > 100 : value[digits] != '\0'))
		die_usage("--skip-bad takes a number of rows, or a share such "
			  "as 0.5%%, not \"%s\"",
		    SHOW_STRING(value));
}

const struct option_spec layout_options[] = {
	{ 'd', "delimiter", "CHAR",
	    "input separator, or blanks; detected by default", ARG_CALL,
	    .call = set_separator, .choices = input_separators },
	{ 0, "no-header", NULL, "the first row is data; columns go by number",
	    ARG_NONE, .flag = &parsed.table.no_header },
	{ 0, "header", "NAMES", "name the columns; the first row is then data",
	    ARG_TEXT, .text = &parsed.table.names },
	{ 0, "skip", "N", "pass over the first N lines", ARG_CALL,
	    .call = set_skip },
	{ 0, "header-rows", "N", "the header takes up N rows", ARG_COUNT,
	    .count = &parsed.table.header_rows, .min = 1,
	    .max = MAX_HEADER_ROWS },
	{ 0, "until", "TEXT",
	    "stop at a row starting with TEXT, or a blank line", ARG_CALL,
	    .call = add_until, .bare = &parsed.table.until_blank },
	{ 0, "no-totals", NULL, "treat a row that is labelled Total as data",
	    ARG_NONE, .flag = &parsed.table.no_totals },
	{ 0, "file-column", "NAME", "add a column with the file's name",
	    ARG_TEXT, .text = &parsed.table.file_column },
	{ 0, "quotes", "none|backslash", "no quoting, or \\\" inside quotes",
	    ARG_CHOICE, .count = &parsed.table.quotes, .choices = quotings },
	{ 0, "encoding", "NAME", "decode the input from this encoding",
	    ARG_TEXT, .text = &parsed.table.encoding, .choices = encodings },
	{ 0, "decimal", "point|comma", "the decimal mark in cells", ARG_CHOICE,
	    .count = &parsed.table.decimal, .choices = marks },
	{ 0, "pad", NULL, "fill short rows with empty cells", ARG_NONE,
	    .flag = &parsed.table.pad },
	{ 0, "skip-bad", "N|N%", "leave out rows that cannot be read, up to N",
	    ARG_CALL, .call = limit_bad_rows, .bare = &parsed.table.skip_bad },
	{ 0, "max-row", "SIZE", "the longest row allowed (64M)", ARG_SIZE,
	    .count = &parsed.table.max_row, .min = 1, .max = MAX_ROW_LIMIT },
	{ 0 },
};

static const char *const orders[] = { [ORDER_DMY - 1] = "dmy",
	[ORDER_MDY - 1] = "mdy",
	[ORDER_YMD - 1] = "ymd",
	NULL };

static const char *const zones[] = { "UTC", "local", NULL };

static size_t order;
static const char *zone, *now;

static void
add_format(const char *format)
{
	const char *const fault = date_add_format(format);

	if (fault != NULL)
		die_usage(
		    "--date-format \"%s\" %s", SHOW_STRING(format), fault);
}

const struct option_spec value_options[] = {
	{ 0, "date-order", "dmy|mdy|ymd", "how to read 03/04/25", ARG_CHOICE,
	    .count = &order, .choices = orders },
	{ 0, "date-format", "FORMAT",
	    "a date format, such as %d%b%Y, epoch or excel", ARG_CALL,
	    .call = add_format, .choices = date_pattern_names },
	{ 0, "zone", "NAME", "the time zone, such as Europe/Paris or local",
	    ARG_TEXT, .text = &zone, .choices = zones },
	{ 0, "now", "DATE", "use this date as the present time", ARG_TEXT,
	    .text = &now },
	{ 0, "na", "WORD", "treat WORD as a missing value", ARG_WORDS,
	    .words = &parsed.table.missing },
	{ 0 },
};

static void
set_zone(void)
{
	if (zone_set(zone))
		return;
	const char *const tz = getenv("TZ");

	if (strcmp(zone, "local") == 0 && tz != NULL)
		die_usage(
		    "--zone=local follows TZ, and \"%s\" names no known zone",
		    SHOW_STRING(tz));
	die_usage("--zone does not know \"%s\"; it takes UTC, local, or a name "
		  "in the system's tz database, such as Europe/Paris",
	    SHOW_STRING(zone));
}

static void
set_now(void)
{
	struct date date;

	if (!date_argument_parse(text_of(now), &date))
		die_usage("--now takes a date, such as 2025-01-31 or "
			  "2025-01-31T09:30Z, not \"%s\"",
		    SHOW_STRING(now));
	clock_set(date);
}

void
finish_shared_options(const struct command *command)
{
	struct table_options *const t = &parsed.table;

	usage_if(t->no_header && t->names != NULL,
	    "--header names the columns, so leave out --no-header");
	usage_if(t->header_rows > 0 && (t->no_header || t->names != NULL),
	    "--header-rows needs a header in the file, so it cannot go with --header or --no-header");
	if (t->blanks && t->output_separator == '\0')
		t->output_separator = ',';
	t->may_be_empty = command->accepts_empty_input;
	date_settings.order = (enum date_order)order;
	t->date_order = order == ORDER_DMY ? CONVENTION_DMY :
	    order == ORDER_MDY             ? CONVENTION_MDY :
					     CONVENTION_NONE;
	if (zone != NULL)
		set_zone();
	if (now != NULL)
		set_now();
}

const struct option_spec general_options[] = {
	{ 'D', "output-delimiter", "CHAR", "output separator", ARG_CHARACTER,
	    .character = &parsed.table.output_separator,
	    .choices = separator_choices },
	{ 'o', "output", "FILE",
	    "write to FILE, which is replaced only on success", ARG_FILE,
	    .text = &parsed.output },
	{ 'j', "threads", "N", "the most threads to use", ARG_COUNT,
	    .count = &parsed.threads, .min = 1, .max = MAX_THREADS },
	{ 0, "strict", NULL,
	    "fail, rather than warn, if the result may be wrong", ARG_NONE,
	    .flag = &messages.strict },
	{ 0, "verbose", NULL, "say what was detected, used and skipped",
	    ARG_NONE, .flag = &messages.verbose },
	{ 0, "quiet", NULL, "no warnings and no progress", ARG_NONE,
	    .flag = &messages.quiet },
	{ 'h', "help", NULL, "show a summary of the options", ARG_NONE,
	    .flag = NULL },
	{ 0, "help-all", NULL, "also explain the options that every tool has",
	    ARG_NONE, .flag = NULL },
	{ 'V', "version", NULL, "show the version", ARG_NONE, .flag = NULL },
	{ 0 },
};

static size_t
add_table(const struct option_spec **all, size_t count,
    const struct option_spec *table)
{
	for (; table != NULL && table->name != NULL; table++) {
		assert(count < MAX_OPTIONS);
		all[count++] = table;
	}
	return count;
}

size_t
command_options(const struct command *command, const struct option_spec **all)
{
	size_t count = add_table(all, 0, command->options);

	for (size_t i = 0; i < MAX_SHARED; i++)
		count = add_table(all, count, command->shared_options[i]);
	count = add_table(all, count, layout_options);
	count = add_table(all, count, value_options);
	return add_table(all, count, general_options);
}
