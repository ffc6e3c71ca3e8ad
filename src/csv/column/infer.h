/* Learning a column's convention and type, at a block's turn. */
#ifndef WEIR_COLUMN_INFER_H
#define WEIR_COLUMN_INFER_H

#include "csv/column/lookahead.h"

/* What is known of the open file. */
struct settler {
	struct table *table;
	struct scout scouts[QUESTION_COUNT];
	size_t rows_seen;
};

/* Readies a zeroed or used one. */
void settler_start(struct settler *, struct table *);

/* Notes the file's early rows, of those in the batch before `end`. */
void settler_see(struct settler *, struct batch *, size_t end);

/*
 * Looks into the batch's trouble. True once the row is worth mapping again, and
 * false if it is a bad row; an error ends the tool.
 */
bool settle(struct settler *, struct batch *, struct ahead);

/* Settles those of the batch's deferred troubles that need no message. */
void settle_deferred(struct settler *, struct batch *, struct ahead);

/* At the end of a file: doubts columns that may have been misread. */
void doubt_assumptions(const struct settler *);

#endif
