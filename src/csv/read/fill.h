/*
 * The two ways to make a batch of a block: the SIMD scanner, and the scalar
 * parser for any block that the scanner refuses. batch->table must be set.
 */
#ifndef WEIR_READ_FILL_H
#define WEIR_READ_FILL_H

#include "csv/read/batch.h"
#include "csv/read/classify.h"

/*
 * Returns false unless the block is whole rows of data that need at most what
 * repair_rows does. `block` must be a struct block's text, and outlive the
 * batch's use.
 */
bool fill_by_scanner(struct batch *batch, struct text block);

/* What fill_by_parser carries over from one call to the next. */
struct fill_state {
	struct parser *parser;
	size_t blanks; /* in one column: blank lines, rows if a value follows */
	size_t heading_left; /* see classify_row */
	bool holding;        /* the parser's row is yet to be added */
};

enum filled {
	FILLED_ALL,     /* the block is used up */
	FILLED_SOME,    /* the batch is full */
	FILLED_BAD_ROW, /* the parser holds the row after the batch's last */
	FILLED_END,     /* of the table, by --until */
	FILLED_ERROR
};

/*
 * Fills the batch from offset *at in the block, and advances *at. `last` says
 * that the block ends the file. After FILLED_ERROR, *error says why.
 */
enum filled fill_by_parser(struct batch *batch, struct fill_state *state,
    struct text block, size_t *at, bool last, enum parsed *error);

#endif
