/* A bad row at its turn: the tool ends, or under --skip-bad leaves it out. */
#ifndef WEIR_ENGINE_BAD_ROW_H
#define WEIR_ENGINE_BAD_ROW_H

#include "csv/read/row_iterator.h"

/* For the batch's trouble. */
void reject_cell(struct batch *, struct block_chain);

/* For the row in the table's parser, which ends at that offset in the block. */
void reject_row(
    const struct table *, size_t rows_above, struct block_chain, size_t end);

#endif
