/* Reading on past the row whose turn it is, without taking any row. */
#ifndef WEIR_READ_ROW_ITERATOR_H
#define WEIR_READ_ROW_ITERATOR_H

#include "csv/read/batch.h"
#include "csv/read/block.h"
#include "csv/read/classify.h"

/* The rest of the file, from the block whose turn it is. */
struct block_chain {
	struct block *block;
	struct block *(*after)(void *context, struct block *);
	void *context;
};

/* Zero it first. */
struct row_iterator {
	const struct table *table;
	struct block_chain blocks;
	struct parser parser; /* holds the row */
	size_t at, limit;     /* offsets in the file */
	size_t heading_left;
	bool ended;
};

/* Starts at an offset in the block, where a row has just ended. */
void row_iterator_start(struct row_iterator *, const struct table *,
    struct block_chain, size_t offset, size_t line);

/*
 * Moves to the next row, or gives ROW_END at the limit or the table's end.
 * Errors are left for their own turn to report. The limit may then be raised.
 */
enum row_kind row_iterator_next(struct row_iterator *);

void row_iterator_free(struct row_iterator *);

#endif
