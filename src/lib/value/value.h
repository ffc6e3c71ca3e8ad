/* A result of any type, and the one way in which results are printed. */
#ifndef WEIR_VALUE_VALUE_H
#define WEIR_VALUE_VALUE_H

#include "lib/date/date.h"
#include "lib/number/rational.h"

enum value_type {
	VALUE_MISSING,
	VALUE_NUMBER,
	VALUE_DATE,
	VALUE_TEXT,
	VALUE_RATIONAL /* a number that is still a ratio */
};

/* A zeroed one is missing. A text or a figure belongs to someone else. */
struct value {
	enum value_type type;
	union {
		struct wide_decimal number;
		struct date date;
		struct text text;
		const struct rational *rational;
	};
};

/* How numbers and dates are printed. */
struct notation {
	size_t decimals; /* NONE: exact numbers in full, others to 15 digits */
	bool ties_to_even; /* as printf rounds a double; else away from zero */
	bool trimmed;      /* no zeros at the end of the decimals */
	bool local;        /* a date keeps the clock and offset that it has */
	char mark;
};

#define NO_VALUE ((struct value){ .type = VALUE_MISSING })

INLINE struct value
value_of_wide(struct wide_decimal number)
{
	return (struct value){ VALUE_NUMBER, .number = number };
}

INLINE struct value
value_of_count(uint64_t count)
{
	return value_of_wide(wide_exact(count, 0));
}

INLINE struct value
value_of_real(double real)
{
	return value_of_wide(wide_real(real));
}

INLINE struct value
value_of_date(struct date date)
{
	return (struct value){ VALUE_DATE, .date = date };
}

INLINE struct value
value_of_text(struct text text)
{
	return (struct value){ VALUE_TEXT, .text = text };
}

INLINE struct value
value_of_rational(const struct rational *rational)
{
	return (struct value){ VALUE_RATIONAL, .rational = rational };
}

/* Appends the value, unquoted. A missing one is nothing. */
void value_format(struct buffer *, const struct value *, struct notation);

#endif
