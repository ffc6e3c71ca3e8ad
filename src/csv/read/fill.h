/* The two ways to make a batch of a block: the scanner, and the parser. */
#ifndef WEIR_READ_FILL_H
#define WEIR_READ_FILL_H

#include "csv/read/batch.h"
#include "csv/read/classify.h"

/* False unless the block is whole rows that need little or no mending. */
bool fill_by_scanner(struct batch *, struct text block);

/* What a block's parse carries over to the next call. */
struct fill_state {
	struct parser *parser;
	size_t blanks; /* in one column: lines that count if a value follows */
	size_t heading_left; /* see classify_row */
	bool holding;        /* that value is in the parser, waiting for room */
};

enum filled {
	FILLED_ALL,
	FILLED_SOME,    /* the batch is full */
	FILLED_BAD_ROW, /* the parser holds the row after the batch's last */
	FILLED_END,     /* of the table, by --until */
	FILLED_ERROR
};

/* Starts at *at, and moves it on. With `last`, the block ends the file. */
enum filled fill_by_parser(struct batch *, struct fill_state *,
    struct text block, size_t *at, bool last, enum parsed *error);

#endif
