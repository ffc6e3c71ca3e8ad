/* Values of one type to another, where no column's convention can help. */
#ifndef WEIR_EXPR_CONVERT_H
#define WEIR_EXPR_CONVERT_H

#include "csv/read/table.h"
#include "lib/value/value.h"

enum conversion_result {
	CONVERTED,
	AMBIGUOUS,
	UNREADABLE
};

/* A text that reads two ways goes by the options, or else by the separator. */
enum conversion_result number_of_text(
    const struct table *, struct text, struct wide_decimal *);
enum conversion_result date_of_text(
    const struct table *, struct text, struct date *);

/* Empties the buffer, and writes the value there as a computed cell has it. */
struct text spell_value(struct buffer *, const struct value *, char mark);

/* An exact number as it is, and any other as it is printed. */
INLINE struct wide_decimal
round_as_printed(struct wide_decimal a)
{
	return a.inexact ? wide_to_15_digits(a.real) : a;
}

/* False unless the number is whole, and within bounds of up to 2^53. */
bool whole_within(struct wide_decimal, int64_t min, int64_t max, int64_t *);

#endif
