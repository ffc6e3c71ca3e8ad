#include "run/options.h"
#include "run/tool.h"

static const char *const orders[] = { "dmy", "mdy", NULL };

const struct option_spec value_options[] = {
	{ 0, "date-order", "dmy|mdy", "how to read 03/04/2025", ARG_CHOICE,
	    .count = &settings.table.date_order, .choices = orders },
	{ 0, "na", "WORD", "one more word for a missing value", ARG_WORDS,
	    .words = &settings.table.missing },
	{ 0 },
};
