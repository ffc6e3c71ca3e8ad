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
	struct gap gap;   /* a part of `text` that awaits block_load */
	char *gap_start;
	int gap_error; /* an errno, if block_load failed */
	bool loading;  /* for the driver */
	struct block *next;
	struct buffer memory;
};

/*
 * Reads the next block into a zeroed or used struct. It returns as soon as it
 * has a whole row, or `size` bytes without one, so that a live pipe is not held
 * up. One thread at a time may read.
 *
 * Finding the cut takes only a block's last bytes. So from a regular file it
 * reads just those, and leaves the rest to block_load, which threads can run at
 * once.
 */
void block_read(struct block *block, struct table *table, size_t size);

/* Completes the text. It must be called once after each block_read. */
void block_load(struct block *block, const struct table *table);

/* Frees spare memory, for a block that a lookahead leaves waiting. */
void block_shrink(struct block *block);

/* Frees the struct as well as its memory. */
void block_free(struct block *block);

#endif
