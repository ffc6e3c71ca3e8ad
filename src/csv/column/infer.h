/*
 * Infers a column's convention or type when a map has failed for want of it,
 * reading ahead if necessary. The result goes in table->columns. Only the
 * commit may call these functions; `blocks` starts at the batch's block.
 */
#ifndef WEIR_COLUMN_INFER_H
#define WEIR_COLUMN_INFER_H

#include "csv/column/lookahead.h"

/* What is known of the open file. */
struct inference {
	struct table *table;
	struct lookahead lookaheads[QUESTION_COUNT];
	size_t rows_seen; /* by inference_see */
};

/* Readies a zeroed or used struct for the table's open file. */
void inference_start(struct inference *inf, struct table *table);

/* Notes the evidence in the batch's early rows that come before `end`. */
void inference_see(struct inference *inf, struct batch *batch, size_t end);

/*
 * Tries to resolve batch->error. Returns true if the row should be mapped
 * again, and false if it is a bad row. Ends the tool if the error is fatal, as
 * when a cell contradicts its column or nothing decides how to read it.
 */
bool infer(
    struct inference *inf, struct batch *batch, struct block_chain blocks);

/* Resolves those errors in batch->deferred that need no message. */
void infer_deferred(
    struct inference *inf, struct batch *batch, struct block_chain blocks);

#endif
