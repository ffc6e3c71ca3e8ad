/* Learning a column's convention and type, at a block's turn. */
#ifndef WEIR_CELL_SETTLE_H
#define WEIR_CELL_SETTLE_H

#include "table/batch.h"
#include "table/block.h"

/* The rest of the file, from the block whose turn it is. */
struct ahead {
	struct block *block;
	struct block *(*after)(void *context, struct block *);
	void *context;
};

/*
 * Looks into the batch's trouble. Returns NULL once the row is worth mapping
 * again, or else what is wrong with the cell; an error ends the tool.
 */
const char *settle(struct table *, struct batch *, struct ahead);

/* At the end of a file: warns of columns that may have been misread. */
void warn_of_assumptions(const struct table *);

#endif
