/*
 * Looks ahead for the first cell of a column that answers a question, such as
 * which decimal mark the column has. It notes the answers for all columns on
 * the way, so that no row is read twice for one question. Only the commit may
 * call these functions.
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
	size_t line;    /* of the answering cell; 0 while there is none */
	enum type type; /* for ASK_TYPE; `evidence` has the other answers */
	bool rare_date; /* as in struct column */
};

struct lookahead {
	enum question question;
	struct answer *answers;   /* by field */
	struct evidence evidence; /* unless the question is the type */
	struct row_iterator iterator;
	size_t row; /* the iterator's next row, counted in the file */
};

/* Readies a zeroed or used struct for the open file. */
void lookahead_start(
    struct lookahead *la, const struct table *table, enum question question);

/* These note any answers in a row that is being committed, or in one cell. */
void lookahead_see_row(struct lookahead *la, struct batch *batch, size_t row);
void lookahead_see_cell(
    struct lookahead *la, struct batch *batch, size_t row, size_t field);

/*
 * Returns the field's answer. If there is none yet, it reads up to
 * table->max_lookahead bytes past the row to find one.
 */
struct answer lookahead_ask(struct lookahead *la, struct batch *batch,
    size_t row, size_t field, struct block_chain blocks);

#endif
