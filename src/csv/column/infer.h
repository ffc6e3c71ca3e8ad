/* Learning a column's convention and type, at a block's turn. */
#ifndef WEIR_COLUMN_INFER_H
#define WEIR_COLUMN_INFER_H

#include "csv/column/lookahead.h"

/* What is known of the open file. */
struct inference {
	struct table *table;
	struct lookahead lookaheads[QUESTION_COUNT];
	size_t rows_seen;
};

/* Readies a zeroed or used one. */
void inference_start(struct inference *, struct table *);

/* Notes the file's early rows, of those in the batch before `end`. */
void inference_see(struct inference *, struct batch *, size_t end);

/*
 * Looks into the batch's trouble. True once the row is worth mapping again, and
 * false if it is a bad row; an error ends the tool.
 */
bool infer(struct inference *, struct batch *, struct block_chain);

/* Settles those of the batch's deferred troubles that need no message. */
void infer_deferred(struct inference *, struct batch *, struct block_chain);

#endif
