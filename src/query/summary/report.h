/* A summary's output: its rows, and the limits that its figures must keep. */
#ifndef WEIR_SUMMARY_REPORT_H
#define WEIR_SUMMARY_REPORT_H

#include "lib/value/value.h"
#include "query/agg/aggregate.h"

#define MAX_DECIMALS 15

/* The values of metric_options. */
struct reporting {
	const char *groups;
	bool ignore_case;
	size_t decimals;
	const char *above, *below;
	bool only_failing;
};

/* Rows on their way out; a thread has its own. A zeroed one is empty. */
struct report_rows {
	struct buffer text;
	size_t start; /* of the open row */
	bool fails;
};

/* Checks the options. `lone`: the output may turn out to be one bare figure. */
void report_prepare(const struct reporting *options, bool lone);

INLINE bool
has_limit(const struct reporting *options)
{
	return options->above != NULL || options->below != NULL;
}

/* First the headings, then report_start. A bare report does not show them. */
void report_heading(struct text);
void report_start(bool bare);

/* A judged cell is held to the limits, as it is printed. */
void report_cell(
    struct report_rows *, struct value, enum rounding, bool limited);

/* Ends the row, and returns whether --only-failing lets it stay. */
bool report_end_row(struct report_rows *);

/* Both write whole rows, after the heading; the first empties them. */
void report_flush(struct report_rows *);
void report_write(struct text rows);

/* Writes the heading if no row has, and exits as the limits say. */
_Noreturn void report_finish(void);

#endif
