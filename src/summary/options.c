#include "summary/report.h"

const struct option_spec metric_options[] = {
	{ 'g', "group", "LIST",
	    "one result for each group; date:month cuts a date", ARG_COLUMNS,
	    .text = &reporting.groups, .choices = period_names },
	{ 'p', "precision", "N", "digits after the point (2)", ARG_COUNT,
	    .count = &reporting.decimals, .most = MOST_DECIMALS },
	{ 0, "fail-above", "X",
	    "exit 1 if the first metric is above X, or empty", ARG_NUMBER,
	    .text = &reporting.above },
	{ 0, "fail-below", "X",
	    "exit 1 if the first metric is below X, or empty", ARG_NUMBER,
	    .text = &reporting.below },
	{ 0, "only-failing", NULL, "print only what fails a limit", ARG_NONE,
	    .flag = &reporting.only_failing },
	{ 0 },
};

void
check_limits(void)
{
	usage_if(reporting.only_failing && reporting.above == NULL &&
		reporting.below == NULL,
	    "--only-failing needs a limit: --fail-above or --fail-below");
}
