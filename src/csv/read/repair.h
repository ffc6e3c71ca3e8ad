/* Changes to a scanned batch that would otherwise need the parser. */
#ifndef WEIR_READ_REPAIR_H
#define WEIR_READ_REPAIR_H

#include "csv/read/batch.h"

/*
 * Makes rows of one width from a scan that has blank lines, empty cells past
 * the last column or, under --pad, short rows. False if it has any other fault.
 */
bool repair_rows(struct batch *, struct text line_end);

/* Ends each row with the file's name; false if that would take much memory. */
bool add_file_cells(struct batch *);

#endif
