/*
 * The table of operators and functions. The parser, the planner, the evaluator
 * and Tab completion all work from it.
 *
 * To add a function, write its code in the file for its kind (arithmetic.c,
 * texts.c, calendar.c, logic.c or running.c) and declare it in builtins.h:
 *
 *	struct value
 *	each_half(struct call *call, const struct value *v)
 *	{
 *		(void)call;
 *		return value_of_real(wide_to_double(v[0].number) / 2);
 *	}
 *
 * Then add a row to function.c:
 *
 *	{ "half", "x", 1, 1, { NUMBER }, each_half, .result = TYPE_NUMBER },
 *
 * A test requires the function in man/weir-expr.7, in the reference model
 * (tests/differential/functions.py) and in tests/fuzz/words.dict too.
 */
#ifndef WEIR_EXPR_FUNCTION_H
#define WEIR_EXPR_FUNCTION_H

#include "lib/value/vector.h"

#define MAX_ARGUMENTS 3

/*
 * What an argument must be. The type decides how a column is read, and how
 * other values are converted. A row fails if its value cannot be converted.
 */
enum parameter_type {
	PARAMETER_ANY, /* a cell is a number, else a date, else text */

	/*
	 * These take a number, or a row's text that spells one. WHOLE is for a
	 * count or a position: the code must check it with call_whole(), and a
	 * 2 there raises no doubt if a column is named 2.
	 */
	PARAMETER_NUMBER,
	PARAMETER_WHOLE,
	PARAMETER_QUANTITY, /* also takes a date */
	PARAMETER_NUMERAL,  /* also takes quoted text, and rare forms: 9 kr */

	PARAMETER_DATE, /* text or a number is parsed as a date */
	PARAMETER_TEXT, /* a cell as written, even NA, or a value as printed */

	/*
	 * These two need `run`. COMPARED is ANY, or TEXT if the other side is a
	 * quoted text that spells no number or date. PASSED is for an argument
	 * that may become the result: in year(prev(x)), x is read as a DATE.
	 */
	PARAMETER_COMPARED,
	PARAMETER_PASSED,

	/*
	 * A setting is a constant last argument, which is evaluated once. The
	 * code finds it in call->node->setting, as zero if it was left out.
	 */
	PARAMETER_WINDOW,   /* .rows, up to MAX_WINDOW, or else a .duration */
	PARAMETER_FRACTION, /* .fraction, above 0 and up to 1 */
	PARAMETER_PERIOD,   /* .period, from a text such as "month" */
	PARAMETER_PATTERN,  /* .regex, from a text */
	PARAMETER_DURATION  /* .duration, such as 7d */
};

INLINE bool
wants_number(enum parameter_type parameter)
{
	return parameter >= PARAMETER_NUMBER && parameter <= PARAMETER_NUMERAL;
}

INLINE bool
is_setting(enum parameter_type parameter)
{
	return parameter >= PARAMETER_WINDOW;
}

/*
 * Which rows a result depends on. All but REACH_ROW are "across-row" functions.
 * Those need `run`, see every row in order on one thread at a time, and keep a
 * state for each group in call_states(). run_row is the shortest example.
 */
enum reach {
	REACH_ROW,     /* its own; the code may run twice, and on any thread */
	REACH_EARLIER, /* its group's rows so far, as for cumsum() */
	REACH_GATHER,  /* the hidden pass that sums the argument of REACH_ALL */
	REACH_ALL      /* all its group's rows, as for total() */
};

struct call;

/*
 * Computes one row's result from v[0] to v[call->argument_count - 1]. Each has
 * a .number, a .date or a .text, as its parameter type says; where there is a
 * choice, .type tells which. If an argument is missing, so is the result, and
 * the function is not called.
 *
 * Return value_of_wide(), value_of_real(), value_of_date() or value_of_text();
 * NO_VALUE for an empty cell; or call_fail(call, "has ...") for a bad row. An
 * infinite number makes a bad row too. A text must be part of an argument, or
 * a copy from arena_keep(&call->frame->arena, text). Never print or exit.
 */
typedef struct value row_function(struct call *call, const struct value *v);

/*
 * Sets item i of call->out for each i in call->rows, from item i of each vector
 * in call->arguments. Those items may be missing, and are not converted:
 * call_argument() fetches and converts one.
 */
typedef void vector_function(struct call *call);

/* A row of the table. The fields that a row leaves out are zero. */
struct function {
	const char *name; /* in lower case */

	/*
	 * The arguments as messages show them, such as "x[,digits]". NULL for
	 * an operator, which Tab does not offer and users cannot call by name.
	 */
	const char *signature;
	unsigned min, max; /* how many arguments it takes, with any setting */
	enum parameter_type parameters[MAX_ARGUMENTS];

	/*
	 * Most functions have only `each`. If there is a `run`, it is called
	 * instead, and may pass unusual rows to `each` through call_each().
	 */
	row_function *each;
	vector_function *run;

	enum type result; /* TYPE_NONE if it may vary with the arguments */
	enum reach reach;
	bool minds_ties; /* a time that repeats suggests a forgotten -g */
	bool pools_ties; /* but not if its window is a duration */
	bool adds_rows;  /* so its cells had better be in one currency */
	bool is_test;    /* it gives 1 for true and 0 for false */
	bool chains;     /* f(a,b,c) means f(f(a,b),c); `max` must be 2 */

	/*
	 * If set, each later argument is evaluated only for the rows where this
	 * returns true, as in if(). It may read only call->arguments[0].
	 */
	bool (*needs)(const struct call *call, size_t row, size_t argument);

	/* Tells apart the functions that share code, such as min and max. */
	unsigned variant; /* read it from call->node->function */
};

/*
 * A NULL name ends the table. Adjacent rows may share a name, as those of
 * date() do, and the number of arguments then chooses between them.
 */
extern const struct function expression_functions[];

/* Returns the first row with this name, in any letter case, or NULL. */
const struct function *find_function(struct text name);

#endif
