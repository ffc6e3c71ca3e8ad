/* The count of rows read, used and left out. For use at a block's turn. */
#ifndef WEIR_ENGINE_TALLY_H
#define WEIR_ENGINE_TALLY_H

#include "csv/parse/options.h"

void tally_start(const struct table_options *);
void tally_read(size_t rows);
void tally_passed_over(size_t blank_lines, size_t repeated_headers);

/* Rows that were read but of no use. The reason must be a constant. */
void tally_unused(const char *reason, size_t rows);

/* Counts a bad row, and returns whether it is the one to report. */
bool tally_bad_row(const char *file, size_t line);

void tally_report(void);

#endif
