/*
 * Counts of the rows read, used and left out, for --skip-bad and --verbose. The
 * counts are global, so a map must not call these functions.
 */
#ifndef WEIR_ENGINE_TALLY_H
#define WEIR_ENGINE_TALLY_H

#include "csv/parse/options.h"

/* Resets the counts. `options` must last until tally_report. */
void tally_start(const struct table_options *options);

/* Counts rows that were read, other than bad rows. */
void tally_read(size_t rows);
void tally_passed_over(size_t blank_lines, size_t repeated_headers);

/* Counts rows as read but not used. Reasons are compared by address. */
void tally_unused(const char *reason, size_t rows);

/*
 * Counts a bad row, and ends the tool past a limit of the form --skip-bad=N.
 * Returns true for the first bad row, which alone is reported.
 */
bool tally_bad_row(const char *file, size_t line);

/* Enforces a limit of the form --skip-bad=N%, and prints the counts. */
void tally_report(void);

#endif
