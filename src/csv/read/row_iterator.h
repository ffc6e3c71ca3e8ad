/*
 * Parses the rows after the one that is being committed, without consuming
 * them. Only the commit may use an iterator, which may have to wait for input.
 */
#ifndef WEIR_READ_ROW_ITERATOR_H
#define WEIR_READ_ROW_ITERATOR_H

#include "csv/read/batch.h"
#include "csv/read/block.h"
#include "csv/read/classify.h"

/*
 * The rest of the file, from the block that is being committed. `after` returns
 * the block that follows a given one, and reads it if necessary.
 */
struct block_chain {
	struct block *block;
	struct block *(*after)(void *context, struct block *block);
	void *context;
};

/* An iterator must be zeroed before its first start. */
struct row_iterator {
	const struct table *table;
	struct block_chain blocks;
	struct parser parser; /* holds the row */
	size_t at, limit;     /* offsets in the file */
	size_t heading_left;
	bool ended;
};

/*
 * Starts at `offset` in blocks.block, where a row must just have ended. `line`
 * is the line there. The limit is set table->max_lookahead bytes further on.
 */
void row_iterator_start(struct row_iterator *it, const struct table *table,
    struct block_chain blocks, size_t offset, size_t line);

/*
 * Parses the next row. Returns ROW_END at the table's end, at a parse error,
 * which is left for its own commit to report, or at the limit. The caller may
 * raise the limit and go on.
 */
enum row_kind row_iterator_next(struct row_iterator *it);

void row_iterator_free(struct row_iterator *it);

#endif
