/* The one table of operators and functions: for parsing, running and Tab. */
#ifndef WEIR_EXPR_FUNCTION_H
#define WEIR_EXPR_FUNCTION_H

#include "lib/value/vector.h"

#define MAX_ARGUMENTS 3

/* What an argument must be, which is also how a column is read for it. */
enum parameter_type {
	PARAMETER_ANY, /* a number, else a date, else text */
	PARAMETER_NUMBER,
	PARAMETER_WHOLE,    /* a number that counts digits or characters */
	PARAMETER_QUANTITY, /* a number or a date */
	PARAMETER_NUMERAL,  /* a number, or text that spells one */
	PARAMETER_DATE,
	PARAMETER_TEXT,
	PARAMETER_COMPARED, /* as any, unless the other side is plain text */
	PARAMETER_PASSED,   /* whatever the result must be */

	/* The rest are settings: they are the same for every row. */
	PARAMETER_ROWS,
	PARAMETER_WINDOW,
	PARAMETER_FRACTION,
	PARAMETER_PERIOD,
	PARAMETER_DURATION
};

INLINE bool
wants_number(enum parameter_type parameter)
{
	return parameter >= PARAMETER_NUMBER && parameter <= PARAMETER_NUMERAL;
}

INLINE bool
is_setting(enum parameter_type parameter)
{
	return parameter >= PARAMETER_ROWS;
}

/* Which rows a function sees. */
enum reach {
	REACH_ROW,
	REACH_EARLIER, /* its group's, up to this one */
	REACH_GATHER,  /* its group's, for a function that reaches them all */
	REACH_ALL
};

struct call;

/* The arguments suit their roles, and none is missing. */
typedef struct value row_function(struct call *, const struct value *);

/* Puts an item in the call's result for each of its rows. */
typedef void vector_function(struct call *);

struct function {
	const char *name;
	const char *signature; /* for messages; NULL for an operator */
	unsigned min, max;     /* arguments */
	enum parameter_type parameters[MAX_ARGUMENTS];

	/* One or both; a `run` may leave its odd rows to `each`. */
	row_function *each;
	vector_function *run;

	enum type result; /* TYPE_NONE if that depends */
	enum reach reach;
	bool chains; /* f(a,b,c) is f(f(a,b),c) */

	/* Whether the row needs this argument, given the first; or NULL. */
	bool (*needs)(const struct call *, size_t row, size_t argument);

	unsigned variant; /* for functions that share their code */
};

/* Ends with a NULL name. Rows that share a name are neighbours. */
extern const struct function expression_functions[];

/* The first row of this name, in any letter case; or NULL. */
const struct function *find_function(struct text name);

#endif
