/* Converts literals and computed values, which have no column's convention. */
#ifndef WEIR_EXPR_CONVERT_H
#define WEIR_EXPR_CONVERT_H

#include "csv/read/table.h"
#include "lib/value/value.h"

enum conversion_result {
	CONVERTED,
	AMBIGUOUS,
	UNREADABLE
};

/*
 * --decimal, or else the table's separator, decides how to read 1,234. Only
 * --date-order decides 03/04/2025. Undecided text is AMBIGUOUS.
 */
enum conversion_result number_of_text(
    const struct table *table, struct text text, struct wide_decimal *number);
enum conversion_result date_of_text(
    const struct table *table, struct text text, struct date *date);

/* Replaces the contents of `out` with the value, as csvderive prints it. */
struct text spell_value(
    struct buffer *out, const struct value *value, char mark);

/* Drops a double's noise by rounding to 15 digits. The result is exact. */
INLINE struct wide_decimal
round_as_printed(struct wide_decimal a)
{
	return a.inexact ? wide_to_15_digits(a.real) : a;
}

/* Returns false unless `number` is whole and within bounds of up to 2^53. */
bool whole_within(
    struct wide_decimal number, int64_t min, int64_t max, int64_t *whole);

#endif
