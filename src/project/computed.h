/* The cells of a computed column. */
#ifndef WEIR_PROJECT_COMPUTED_H
#define WEIR_PROJECT_COMPUTED_H

#include "value/format.h"
#include "value/value.h"

/* An item for each live row, in whichever of the two is not NULL. */
struct computed {
	const struct number *numbers;
	const struct value *values;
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
	else if (computed.numbers[index].kind != NUMBER_MISSING) {
		const struct amount amount = amount_of(computed.numbers[index]);

		format_amount(out, &amount, mark);
	}
}

#endif
