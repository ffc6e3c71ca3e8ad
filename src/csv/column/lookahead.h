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
	enum way way;
	enum type type;
	bool rare_date;
};

struct scout {
	enum question question;
	struct answer *answers;           /* by place in the file */
	size_t first_rows[WAY_COMMA + 1]; /* where each way first shows */
	struct walk walk;
	size_t row; /* of the file, that the walk comes to next */
};

/* Readies a zeroed or used one for the open file. */
void scout_start(struct scout *, const struct table *, enum question);

/* Takes note of a row whose turn has come, or of one cell in it. */
void scout_see_row(struct scout *, struct batch *, size_t row);
void scout_see_cell(struct scout *, struct batch *, size_t row, size_t place);

/* Goes as far past the row as the look-ahead allows, if need be. */
struct answer scout_ask(
    struct scout *, struct batch *, size_t row, size_t place, struct ahead);

/* The one way that the columns show within so many rows, or WAY_NONE. */
enum way scout_agreed_way(const struct scout *, size_t rows);

#endif
