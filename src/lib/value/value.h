/* The data types, a single value of any type, and how a value is printed. */
#ifndef WEIR_VALUE_VALUE_H
#define WEIR_VALUE_VALUE_H

#include "lib/date/date.h"
#include "lib/number/rational.h"

/* The type of a column, of a value, or of a vector's items. */
enum type {
	TYPE_NONE, /* a missing value, or a column of unknown type */
	TYPE_NUMBER,
	TYPE_DATE,
	TYPE_TEXT,

	/* Only a value has this type: a number that is not yet rounded. */
	TYPE_RATIONAL,

	/* Only a vector has these types; see vector.h. */
	TYPE_MIXED,
	TYPE_WIDE,
	TYPE_RATIO,
	TYPE_INSTANT,
	TYPE_GROUP,
	TYPE_CELLS, /* a column that has not been read, and so has no items */

	/* A declaration may leave this choice to the data. */
	TYPE_NUMBER_OR_DATE
};

/* Returns true if the type `given` satisfies the type `declared`. */
INLINE bool
is_of_type(enum type declared, enum type given)
{
	if (given == TYPE_RATIONAL)
		given = TYPE_NUMBER;
	return given == declared ||
	    (declared == TYPE_NUMBER_OR_DATE &&
		(given == TYPE_NUMBER || given == TYPE_DATE));
}

/* A zeroed value is missing. A value does not own its text or its rational. */
struct value {
	enum type type;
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
	bool trimmed;      /* drop trailing zeros from the decimals */
	bool local;        /* print a date at its own UTC offset */
	char mark;         /* the decimal mark */
};

#define NO_VALUE ((struct value){ .type = TYPE_NONE })

INLINE struct value
value_of_wide(struct wide_decimal number)
{
	return (struct value){ TYPE_NUMBER, .number = number };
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
	return (struct value){ TYPE_DATE, .date = date };
}

INLINE struct value
value_of_text(struct text text)
{
	return (struct value){ TYPE_TEXT, .text = text };
}

INLINE struct value
value_of_rational(const struct rational *rational)
{
	return (struct value){ TYPE_RATIONAL, .rational = rational };
}

/* Appends the value, unquoted. A missing value appends nothing. */
void value_format(
    struct buffer *out, const struct value *value, struct notation notation);

#endif
