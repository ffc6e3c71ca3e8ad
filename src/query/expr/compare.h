/* Compares cells or values, for both expressions and csvfilter --compare. */
#ifndef WEIR_EXPR_COMPARE_H
#define WEIR_EXPR_COMPARE_H

#include "csv/read/batch.h"
#include "lib/value/value.h"

enum comparison {
	COMPARED_LESS,
	COMPARED_EQUAL,
	COMPARED_GREATER,
	COMPARED_UNORDERED, /* a side is missing, or the two have no order */
	COMPARED_CELL_ERROR /* see batch->error */
};

/* An operator is a mask of the outcomes for which it holds. */
#define IS_LESS (1U << COMPARED_LESS)
#define IS_EQUAL (1U << COMPARED_EQUAL)
#define IS_GREATER (1U << COMPARED_GREATER)
#define IS_UNORDERED (1U << COMPARED_UNORDERED)
#define IS_NOT_EQUAL (IS_LESS | IS_GREATER | IS_UNORDERED)

/* Whether the operator is <, <=, > or >=. */
INLINE bool
is_order(unsigned wanted)
{
	return ((wanted & IS_LESS) != 0) != ((wanted & IS_GREATER) != 0);
}

/* `order` is -1, 0 or 1. */
INLINE enum comparison
comparison_of(int order)
{
	return (enum comparison)(COMPARED_EQUAL + order);
}

/* A value, or if that is NULL, the row's cell in `column`. */
struct compared_side {
	size_t column;
	const struct value *value;
};

struct comparer {
	const struct table *table;
	struct batch *batch; /* may be NULL if both sides are values */
	struct buffer *scratch;
	enum normal_form form; /* for texts */
	bool as_text;          /* do not try numbers and dates */
	bool literal;          /* nor times such as 9:30, as for === */
	bool ordered;          /* the operator is <, <=, > or >= */
	bool missing_is_text;  /* NA equals NA, and differs from 5 */
	bool by_day;           /* dates are equal if they are on the same day */
	bool quoted;           /* a side is in quotes, so text is no surprise */
};

INLINE enum comparison
compare_dates(const struct comparer *c, struct date a, struct date b)
{
	return comparison_of(
	    c->by_day ? ORDER(date_day(a), date_day(b)) : date_compare(a, b));
}

/* Compares as times, numbers or dates if both sides are, else as text. */
enum comparison compare_sides(const struct comparer *c, size_t row,
    struct compared_side a, struct compared_side b);

/*
 * In a map, compare_sides notes in the batch where it has ordered a number
 * against text. This function makes the same test for two values, and returns
 * the text or NULL.
 */
const struct value *text_against_number(
    const struct comparer *c, const struct value values[2]);

/* Returns -1, 0 or 1. If either is inexact, only 15 digits of each count. */
int compare_as_printed(struct wide_decimal a, struct wide_decimal b);

#endif
