/*
 * Looks ahead for the first cell of a column that answers a question. It notes
 * what it passes in every column, so that no row is read twice for one
 * question.
 */
#ifndef WEIR_COLUMN_LOOKAHEAD_H
#define WEIR_COLUMN_LOOKAHEAD_H

#include "csv/read/row_iterator.h"

/* The rows at the top that may overrule the separator for another column. */
#define EARLY_ROW_COUNT 200

enum question {
	ASK_DECIMAL_MARK,
	ASK_DATE_ORDER,
	ASK_TYPE,
	QUESTION_COUNT
};

struct answer {
	size_t line; /* 0 while there is none */
	enum convention convention;
	enum type type;
	bool rare_date;
};

struct lookahead {
	enum question question;
	struct answer *answers; /* by place in the file */
	size_t
	    first_rows[CONVENTION_COMMA + 1]; /* where each way first shows */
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

/* The one way that the columns show within so many rows, or CONVENTION_NONE. */
enum convention lookahead_agreed_convention(
    const struct lookahead *, size_t rows);

#endif
