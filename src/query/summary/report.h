/*
 * A summary's output. The report rounds each figure as -p says, tests it
 * against --fail-above and --fail-below, and gives the exit status. A tool has
 * one report.
 *
 * Any thread may add cells to its own report_rows. The other calls are for the
 * commit or the main thread.
 */
#ifndef WEIR_SUMMARY_REPORT_H
#define WEIR_SUMMARY_REPORT_H

#include "lib/number/real_digits.h"
#include "query/agg/aggregate.h"

#define MAX_DECIMALS 15

/* The values of metric_options. */
struct reporting {
	const char *groups;
	bool ignore_case;
	size_t decimals; /* NONE prints as many as are needed */
	const char *above, *below;
	const char *repeated_limit; /* the name of one that was given twice */
	bool only_failing;
};

INLINE bool
has_limit(const struct reporting *options)
{
	return options->above != NULL || options->below != NULL;
}

/* Rows that are not yet written. A zeroed struct has none. */
struct report_rows {
	struct buffer text;
	size_t start; /* of the row that is being built */
	bool fails;   /* that row fails a limit */
};

/*
 * Checks and copies the options. `lone` says that the output may be one figure.
 */
void report_prepare(const struct reporting *options, bool lone);

/* For a report with several figures: warns if a limit was given for each. */
void report_warn_of_limits(void);

/*
 * Give each heading, which must last, and then start. A bare report omits them.
 */
void report_heading(struct text name);
void report_start(bool bare);

/* Adds a cell. If it is `limited`, the limits apply to it as it is printed. */
void report_cell(struct report_rows *rows, struct value value,
    enum rounding rounding, bool limited);

/* A faster report_cell for a double with ROUND_NOT and no limit. */
void report_real(
    struct report_rows *rows, double value, const struct real_digits *digits);

/* Likewise for a double with ROUND_AS_PRINTF, to which the limits apply. */
void report_fixed(struct report_rows *rows, double value);

/* Ends the row. Returns false if --only-failing has dropped it. */
bool report_end_row(struct report_rows *rows);

/* Both write whole rows, after any headings. report_flush empties `rows`. */
void report_flush(struct report_rows *rows);
void report_write(struct text rows);

/* Writes the headings if no row has done so, and exits as the limits say. */
_Noreturn void report_finish(void);

#endif
