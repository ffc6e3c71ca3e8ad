/*
 * Looks ahead for the first cell of a column that answers a question. It notes
 * what it passes in every column, so that no row is read twice for one
 * question.
 */
#ifndef WEIR_COLUMN_LOOKAHEAD_H
#define WEIR_COLUMN_LOOKAHEAD_H

#include "csv/column/evidence.h"
#include "csv/read/row_iterator.h"

enum question {
	ASK_DECIMAL_MARK,
	ASK_DATE_ORDER,
	ASK_TYPE,
	QUESTION_COUNT
};

struct answer {
	size_t line; /* 0 while there is none */

	enum type type;
	bool rare_date;
};

struct lookahead {
	enum question question;
	struct answer *answers;   /* by place in the file */
	struct evidence evidence; /* unless the question is the type */
	struct row_iterator iterator;
	size_t row; /* of the file, that the walk comes to next */
};

/* Readies a zeroed or used one for the open file. */
void lookahead_start(struct lookahead *, const struct table *, enum question);

/* Takes note of a row whose turn has come, or of one cell in it. */
void lookahead_see_row(struct lookahead *, struct batch *, size_t row);
void lookahead_see_cell(
    struct lookahead *, struct batch *, size_t row, size_t field);

/* Goes as far past the row as the look-ahead allows, if need be. */
struct answer lookahead_ask(struct lookahead *, struct batch *, size_t row,
    size_t field, struct block_chain);

#endif
