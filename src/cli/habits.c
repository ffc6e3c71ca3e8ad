/* Advice for those who type another tool's option, or its order of operands. */

#include <sys/stat.h>

#include "cli/habits.h"
#include "lib/base/buffer.h"
#include "lib/base/error.h"

/* Options of csvkit, xsv, Miller, cut, sort, grep and awk that weir lacks. */
static const struct {
	const char *tool; /* NULL for every tool */
	const char *options;

	/* The option's value goes between these, unless `after` is NULL. */
	const char *advice, *after;
} habits[] = {
	{ "csvselect", "-c -f --columns --fields",
	    "write the list alone: csvselect ", "" },
	{ "csvselect", "-C --not-columns", "write csvselect -x ", "" },
	{ "csvselect", "--complement", "use -x" },
	{ "csvselect", "-n --names", "use -l to list the columns" },
	{ "csvfilter", "-r -E --regex", "write csvfilter 'COLUMN~", "'" },
	{ "csvfilter", "-s -w --select --columns --where --match",
	    "write a condition, as in csvfilter 'shop=Harbour'" },
	{ "csvfilter", "-n --limit", "write csvfilter -m ", "" },
	{ "csvorder", "-c -f -k -s --columns --key --select --by",
	    "write the keys alone: csvorder ", "" },
	{ "csvorder", "-n -N --numeric",
	    "numbers sort by value already; to be sure, end the key in :num" },
	{ "csvorder", "-u --unique",
	    "for one row of each kind, give -g COLUMNS --top=1" },
	{ "csvorder", "-R --desc", "use -r, or end a key in :desc" },
	{ "csvagg", "-a -c -f --columns",
	    "write each aggregate with its column, as in csvagg sum:qty,mean:price" },
	{ "csvagg", "-k --by --group-by", "write csvagg -g ", "" },
	{ "csvlookup", "-c --columns --on", "write csvlookup -k ", "" },
	{ "csvlookup", "--left", "rows without a partner are kept by default" },
	{ NULL, "-F --sep --separator --ifs", "write -d '", "'" },
	{ NULL, "-t --tabs --tsv",
	    "tabs are detected; to be sure, give -d tab" },
	{ NULL, "-H -N --no-header-row --no-headers", "use --no-header" },
	{ NULL, "-K --skip-lines", "write --skip=", "" },
	{ NULL, "-e", "for an encoding, write --encoding=", "" },
};

static bool
lists(const char *options, struct text option)
{
	for (size_t len; *options != '\0';
	     options += len + (options[len] == ' ')) {
		len = strcspn(options, " ");
		if (text_equal((struct text){ options, len }, option))
			return true;
	}
	return false;
}

void
refuse_foreign_option(struct text option, const char *value)
{
	for (size_t i = 0; i < LENGTH(habits); i++) {
		const bool valued = habits[i].after != NULL;

		if ((habits[i].tool == NULL ||
			strcmp(habits[i].tool, messages.tool) == 0) &&
		    lists(habits[i].options, option))
			die_usage("unknown option %s; %s%s%s", SHOW(option),
			    habits[i].advice, valued ? SHOW_STRING(value) : "",
			    valued ? habits[i].after : "");
	}
}

void
refuse_early_file(const char *operand, const char *what)
{
	struct stat status;

	if (stat(operand, &status) == 0 && S_ISREG(status.st_mode))
		die_usage("%s is a file; give %s first, and the files last",
		    SHOW_STRING(operand), what);
}
