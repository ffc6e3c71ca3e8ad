/* The options of the tools that put rows in time order. */

#include "cli/options/shared.h"
#include "engine/sort/sorter.h"

static struct timing parsed = { .memory = DEFAULT_SORT_MEMORY };
const struct timing *const timing = &parsed;

static const char *const tie_orders[] = {
	[TIES_INPUT - 1] = "input", [TIES_REVERSE - 1] = "reverse", NULL
};

const struct option_spec time_options[] = {
	{ 't', "time", "COLUMN", "dates, timestamps or numbers; or DATE,TIME",
	    ARG_COLUMNS, .text = &parsed.time },
	{ 0, "ties", "input|reverse", "the order of rows of equal time",
	    ARG_CHOICE, .count = &parsed.ties, .choices = tie_orders },
	{ 0, "input-order", NULL, "take the rows as they come", ARG_NONE,
	    .flag = &parsed.input_order },
	{ 0 },
};

const struct option_spec timeline_options[] = {
	{ 0, "sorted", NULL, "the rows are in time order; stream them",
	    ARG_NONE, .flag = &parsed.sorted },
	{ 0, "memory", "SIZE",
	    "memory for sorting; the rest uses $TMPDIR (256M)", ARG_SIZE,
	    .count = &parsed.memory, .min = 1, .max = SIZE_MAX / 2 },
	{ 0 },
};

void
check_time_options(void)
{
	usage_if(parsed.sorted && parsed.input_order,
	    "--sorted checks the times, and --input-order ignores them; give only one");
	usage_if(parsed.ties == TIES_REVERSE &&
		(parsed.sorted || parsed.input_order),
	    "--ties=reverse moves rows, so it cannot go with --sorted or --input-order");
}
