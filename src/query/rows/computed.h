/* A computed column's cells in one batch, and how they are printed. */
#ifndef WEIR_ROWS_COMPUTED_H
#define WEIR_ROWS_COMPUTED_H

#include "lib/number/format.h"
#include "lib/number/real_digits.h"
#include "lib/value/value.h"

/*
 * One of the first two arrays is NULL. The other has an item for each selected
 * row.
 */
struct computed {
	const struct number *numbers;
	const struct value *values;
	const struct real_digits *reals; /* the numbers' digits, or NULL */
};

INLINE struct notation
computed_notation(char mark)
{
	return (
	    struct notation){ .decimals = NONE, .local = true, .mark = mark };
}

/* Appends an item, unquoted. */
INLINE void
computed_format(
    struct buffer *out, struct computed computed, size_t index, char mark)
{
	if (computed.numbers == NULL)
		value_format(
		    out, &computed.values[index], computed_notation(mark));
	else
		format_number(out, &computed.numbers[index], mark);
}

#endif
