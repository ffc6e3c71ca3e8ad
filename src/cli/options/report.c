/* The options of the summary tools: precision, groups and limits. */

#include "cli/options/shared.h"
#include "engine/group/groups.h"

static struct reporting parsed = { .decimals = 2 };
const struct reporting *const reporting = &parsed;

static void
set_limit(const char *name, const char **limit, const char *value)
{
	if (*limit != NULL)
		parsed.repeated_limit = name;
	apply_option(
	    &(struct option_spec){
		.name = name, .kind = ARG_NUMBER, .text = limit },
	    value);
}

static void
set_above(const char *value)
{
	set_limit("fail-above", &parsed.above, value);
}

static void
set_below(const char *value)
{
	set_limit("fail-below", &parsed.below, value);
}

const struct option_spec metric_options[] = {
	{ 'p', "precision", "N", "digits after the point (2)", ARG_COUNT,
	    .count = &parsed.decimals, .max = MAX_DECIMALS },
	{ 'g', "group", "LIST",
	    "one result for each group, as in shop,date:month", ARG_COLUMNS,
	    .text = &parsed.groups, .choices = group_suffixes },
	{ 'i', "ignore-case", NULL,
	    "join the groups whose names differ only in case", ARG_NONE,
	    .flag = &parsed.ignore_case },
	{ 0, "fail-above", "X",
	    "exit 1 if a row's first figure is above X or empty", ARG_CALL,
	    .call = set_above },
	{ 0, "fail-below", "X",
	    "exit 1 if a row's first figure is below X or empty", ARG_CALL,
	    .call = set_below },
	{ 0, "only-failing", NULL, "print only what fails a limit", ARG_NONE,
	    .flag = &parsed.only_failing },
	{ 0 },
};
