/* Reading on past the row whose turn it is, without taking any row. */
#ifndef WEIR_READ_ROW_ITERATOR_H
#define WEIR_READ_ROW_ITERATOR_H

#include "csv/read/batch.h"
#include "csv/read/block.h"
#include "csv/read/classify.h"

/* The rest of the file, from the block whose turn it is. */
struct ahead {
	struct block *block;
	struct block *(*after)(void *context, struct block *);
	void *context;
};

/* Zero it first. */
struct walk {
	const struct table *table;
	struct ahead ahead;
	struct parser parser; /* holds the row */
	size_t at, limit;     /* offsets in the file */
	size_t heading_left;
	bool ended;
};

/* Starts at an offset in the block, where a row has just ended. */
void walk_start(struct walk *, const struct table *, struct ahead,
    size_t offset, size_t line);

/*
 * Moves to the next row, or gives ROW_END at the limit or the table's end.
 * Errors are left for their own turn to report. The limit may then be raised.
 */
enum verdict walk_on(struct walk *);

void walk_free(struct walk *);

#endif
