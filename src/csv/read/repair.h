/*
 * Rewrites a scanned batch that would otherwise need the slower parser. The
 * batch then points to its own copy of the rows.
 */
#ifndef WEIR_READ_REPAIR_H
#define WEIR_READ_REPAIR_H

#include "csv/read/batch.h"

/*
 * Makes rows of one width from a scan that has blank lines, empty cells past
 * the last column or, under --pad, short rows. Returns false if the scan has
 * any other fault. `line_end` is how the block's lines end, and must be padded.
 */
bool repair_rows(struct batch *batch, struct text line_end);

/* Appends the file column to each row; false if that takes too much memory. */
bool add_file_cells(struct batch *batch);

#endif
