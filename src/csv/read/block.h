/* A stretch of a file that most likely ends where a row does. */
#ifndef WEIR_READ_BLOCK_H
#define WEIR_READ_BLOCK_H

#include "csv/read/table.h"

struct block {
	struct text text; /* with PADDING zeros on each side */
	size_t offset;    /* how many bytes the blocks before it had */
	bool last;
	struct block *next;
	struct buffer memory;
};

/* Returns as soon as there is a whole row, or `size` bytes without one. */
void block_read(struct block *, struct table *, size_t size);

/* Gives back spare room, for a block that must wait. */
void block_shrink(struct block *);
void block_free(struct block *);

#endif
