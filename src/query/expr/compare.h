/* The one comparison of cells or values: as numbers, dates, or else text. */
#ifndef WEIR_EXPR_COMPARE_H
#define WEIR_EXPR_COMPARE_H

#include "csv/read/batch.h"
#include "lib/value/value.h"

enum comparison {
	COMPARED_BELOW,
	COMPARED_EQUAL,
	COMPARED_ABOVE,
	COMPARED_MISSING,
	COMPARED_CELL_ERROR /* the batch says what */
};

/* A cell of the row, if the value is NULL. */
struct compared_side {
	size_t column;
	const struct value *value;
};

struct comparer {
	const struct table *table;
	struct batch *batch; /* only cells need it */
	struct buffer *scratch;
	enum normal_form form;
	bool as_text;         /* whatever they spell */
	bool missing_is_text; /* so NA equals NA, and is not equal to 5 */
};

enum comparison compare_sides(const struct comparer *, size_t row,
    struct compared_side, struct compared_side);

/* Where either is inexact, both count only to the digits that are printed. */
int compare_as_printed(struct wide_decimal, struct wide_decimal);

#endif
