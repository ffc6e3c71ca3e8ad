/* The one comparison of cells or values: as numbers, dates, or else text. */
#ifndef WEIR_EXPR_COMPARE_H
#define WEIR_EXPR_COMPARE_H

#include "csv/read/batch.h"
#include "lib/value/value.h"

/* How one side stands to the other. */
enum comparison {
	COMPARED_LESS,
	COMPARED_EQUAL,
	COMPARED_GREATER,
	COMPARED_UNORDERED, /* a side is missing, or the two have no order */
	COMPARED_CELL_ERROR /* the batch has the details */
};

/* An operator is the set of comparisons for which it holds, as these bits. */
#define IS_LESS (1U << COMPARED_LESS)
#define IS_EQUAL (1U << COMPARED_EQUAL)
#define IS_GREATER (1U << COMPARED_GREATER)
#define IS_UNORDERED (1U << COMPARED_UNORDERED)
#define IS_NOT_EQUAL (IS_LESS | IS_GREATER | IS_UNORDERED)

/* From -1, 0 or 1. */
INLINE enum comparison
comparison_of(int order)
{
	return (enum comparison)(COMPARED_EQUAL + order);
}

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
	bool times_of_day;    /* so 9:30 is less than 10:00 */
	bool missing_is_text; /* so NA equals NA, and is not equal to 5 */
};

enum comparison compare_sides(const struct comparer *, size_t row,
    struct compared_side, struct compared_side);

/* Where either is inexact, both count only to the digits that are printed. */
int compare_as_printed(struct wide_decimal, struct wide_decimal);

#endif
