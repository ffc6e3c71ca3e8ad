/*
 * A block is a stretch of input, cut at a line end that most likely ends a row.
 * If that line end proves to be inside quotes, the commit parses across the
 * cut.
 */
#ifndef WEIR_READ_BLOCK_H
#define WEIR_READ_BLOCK_H

#include "csv/read/table.h"

struct block {
	struct text text; /* with PADDING zeros on each side */
	size_t offset;    /* how many bytes the blocks before it had */
	bool last;        /* of its file */
	struct block *next;
	struct buffer memory;
};

/*
 * Reads the next block into a zeroed or used struct. It returns as soon as it
 * has a whole row, or `size` bytes without one, so that a live pipe is not held
 * up. One thread at a time may read.
 */
void block_read(struct block *block, struct table *table, size_t size);

/* Frees spare memory, for a block that a lookahead leaves waiting. */
void block_shrink(struct block *block);

/* Frees the struct as well as its memory. */
void block_free(struct block *block);

#endif
