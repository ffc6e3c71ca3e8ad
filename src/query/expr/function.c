/*
 * The function table. function.h explains each field and parameter type. A row
 * is { name, signature, min, max, { parameters }, each, run, result, reach },
 * and a value without a designator goes to the field after the previous one.
 */

#include "query/expr/builtins.h"

/* clang-format off */

#define NUMBER PARAMETER_NUMBER
#define WHOLE PARAMETER_WHOLE
#define QUANTITY PARAMETER_QUANTITY
#define DATE PARAMETER_DATE
#define TEXT PARAMETER_TEXT
#define ANY PARAMETER_ANY
#define PASSED PARAMETER_PASSED

/* Families of rows that share their code, and differ in the variant. */
#define COMPARISON(sign, orders) \
	{ sign, NULL, 2, 2, { PARAMETER_COMPARED, PARAMETER_COMPARED }, .run = run_comparison, TYPE_NUMBER, .is_test = true, .variant = (orders) }
#define DATE_FIELD(name, field) \
	{ name, "date", 1, 1, { DATE }, each_date_field, .result = TYPE_NUMBER, .variant = (field) }
#define RUNNING(name, parameter, how) \
	{ name, "x", 1, 1, { parameter }, .run = run_running, .reach = REACH_EARLIER, .minds_ties = (how) != REDUCE_PRODUCT, .variant = (how) }
#define MOVING(name, how) \
	{ name, "x,window", 2, 2, { NUMBER, PARAMETER_WINDOW }, .run = run_moving, TYPE_NUMBER, REACH_EARLIER, .minds_ties = true, \
	    .pools_ties = (how) != REDUCE_DRAWDOWN, .adds_rows = (how) != REDUCE_MIN && (how) != REDUCE_MAX, .variant = (how) }

const struct function expression_functions[] = {
	/* Operators, whose syntax is in parse.c: arithmetic.c and logic.c */
	{ "+", NULL, 2, 2, { QUANTITY, QUANTITY }, each_add, run_add },
	{ "-", NULL, 2, 2, { QUANTITY, QUANTITY }, each_subtract, run_subtract },
	{ "*", NULL, 2, 2, { NUMBER, NUMBER }, each_multiply, run_multiply, TYPE_NUMBER },
	{ "/", NULL, 2, 2, { NUMBER, NUMBER }, each_divide, run_divide, TYPE_NUMBER },
	{ "^", NULL, 2, 2, { NUMBER, NUMBER }, each_power, .result = TYPE_NUMBER },
	{ NEGATION, NULL, 1, 1, { NUMBER }, each_negate, .result = TYPE_NUMBER },
	{ SHIFT, NULL, 2, 2, { DATE, PARAMETER_DURATION }, each_shift, .result = TYPE_DATE },
	COMPARISON("<", IS_LESS),
	COMPARISON("<=", IS_LESS | IS_EQUAL),
	COMPARISON(">", IS_GREATER),
	COMPARISON(">=", IS_GREATER | IS_EQUAL),
	COMPARISON("==", IS_EQUAL),
	COMPARISON("!=", IS_LESS | IS_GREATER),
	{ "~", NULL, 2, 2, { TEXT, PARAMETER_PATTERN }, each_match, .result = TYPE_NUMBER, .is_test = true, .variant = MATCH_YES },
	{ "!~", NULL, 2, 2, { TEXT, PARAMETER_PATTERN }, each_match, .result = TYPE_NUMBER, .is_test = true, .variant = MATCH_NO },
	{ "and", NULL, 2, 2, { NUMBER, NUMBER }, .run = run_connective, TYPE_NUMBER, .is_test = true, .variant = false },
	{ "or", NULL, 2, 2, { NUMBER, NUMBER }, .run = run_connective, TYPE_NUMBER, .is_test = true, .variant = true },
	{ "not", NULL, 1, 1, { NUMBER }, each_not, .result = TYPE_NUMBER, .is_test = true },
	{ AS_NUMBER, NULL, 1, 1, { NUMBER }, each_same, run_same, TYPE_NUMBER },
	{ AS_QUANTITY, NULL, 1, 1, { QUANTITY }, each_same, run_same },

	/* Choices: logic.c */
	{ "if", "condition,a,b", 3, 3, { NUMBER, PASSED, PASSED }, .run = run_if, .needs = if_needs },
	{ "coalesce", "a,b,...", 2, 2, { PASSED, PASSED }, .run = run_coalesce, .chains = true, .needs = coalesce_needs },
	{ "missing", "x", 1, 1, { TEXT }, .run = run_missing, TYPE_NUMBER, .is_test = true },

	/* Numbers: arithmetic.c */
	{ "abs", "x", 1, 1, { NUMBER }, each_abs, run_abs, TYPE_NUMBER },
	{ "sqrt", "x", 1, 1, { NUMBER }, each_sqrt, .result = TYPE_NUMBER },
	{ "log", "x", 1, 1, { NUMBER }, each_log, .result = TYPE_NUMBER },
	{ "exp", "x", 1, 1, { NUMBER }, each_exp, .result = TYPE_NUMBER },
	{ "floor", "x", 1, 1, { NUMBER }, each_floor, .result = TYPE_NUMBER },
	{ "ceil", "x", 1, 1, { NUMBER }, each_ceil, .result = TYPE_NUMBER },
	{ "round", "x[,digits]", 1, 2, { NUMBER, WHOLE }, each_round, .result = TYPE_NUMBER },
	{ "mod", "x,y", 2, 2, { NUMBER, NUMBER }, each_mod, .result = TYPE_NUMBER },
	{ "min", "a,b,...", 2, 2, { QUANTITY, QUANTITY }, each_extreme, .chains = true, .variant = REDUCE_MIN },
	{ "max", "a,b,...", 2, 2, { QUANTITY, QUANTITY }, each_extreme, .chains = true, .variant = REDUCE_MAX },

	/* Text: texts.c */
	{ "concat", "a,b,...", 1, 2, { TEXT, TEXT }, each_concat, .result = TYPE_TEXT, .chains = true },
	{ "upper", "text", 1, 1, { TEXT }, each_upper, .result = TYPE_TEXT },
	{ "lower", "text", 1, 1, { TEXT }, each_lower, .result = TYPE_TEXT },
	{ "trim", "text", 1, 1, { TEXT }, each_trim, .result = TYPE_TEXT },
	{ "length", "text", 1, 1, { TEXT }, each_length, .result = TYPE_NUMBER },
	{ "substr", "text,from[,n]", 2, 3, { TEXT, WHOLE, WHOLE }, each_substr, .result = TYPE_TEXT },
	{ "replace", "text,old,new", 3, 3, { TEXT, TEXT, TEXT }, each_replace, .result = TYPE_TEXT },
	{ "part", "text,separator,n", 3, 3, { TEXT, TEXT, WHOLE }, each_part, .result = TYPE_TEXT },
	{ "num", "text", 1, 1, { PARAMETER_NUMERAL }, each_same, .result = TYPE_NUMBER },

	/* Dates: calendar.c */
	{ "date", "x", 1, 1, { DATE }, each_same, .result = TYPE_DATE },
	{ "date", "day,time", 2, 2, { DATE, TEXT }, each_day_and_time, .result = TYPE_DATE },
	{ "date", "y,m,d", 3, 3, { WHOLE, WHOLE, WHOLE }, each_civil_date, .result = TYPE_DATE },
	{ "today", "", 0, 0, .each = each_today, .result = TYPE_DATE },
	{ "now", "", 0, 0, .each = each_now, .result = TYPE_DATE },
	DATE_FIELD("year", FIELD_YEAR),
	DATE_FIELD("month", FIELD_MONTH),
	DATE_FIELD("day", FIELD_DAY),
	DATE_FIELD("weekday", FIELD_WEEKDAY),
	DATE_FIELD("hour", FIELD_HOUR),
	{ "period", "date,\"month\"", 2, 2, { DATE, PARAMETER_PERIOD }, each_period, .result = TYPE_DATE },
	{ "seconds", "\"h:mm:ss\"", 1, 1, { TEXT }, each_seconds, .result = TYPE_NUMBER },
	{ "workdays", "from,to", 2, 2, { DATE, DATE }, each_workdays, .result = TYPE_NUMBER },

	/* Across rows: earlier.c, running.c and moving.c */
	{ "prev", "x[,n]", 1, 2, { PASSED, PARAMETER_WINDOW }, .run = run_prev, .reach = REACH_EARLIER, .minds_ties = true },
	{ "lag", "x[,n]", 1, 2, { PASSED, PARAMETER_WINDOW }, .run = run_prev, .reach = REACH_EARLIER, .minds_ties = true },
	{ "asof", "x,duration", 2, 2, { PASSED, PARAMETER_DURATION }, .run = run_asof, .reach = REACH_EARLIER, .minds_ties = true },
	{ "diff", "x", 1, 1, { QUANTITY }, .run = run_change, .reach = REACH_EARLIER, .minds_ties = true, .variant = false },
	{ "returns", "x", 1, 1, { NUMBER }, .run = run_change, TYPE_NUMBER, REACH_EARLIER, .minds_ties = true, .variant = true },
	{ "first", "x", 1, 1, { PASSED }, .run = run_fill, .reach = REACH_EARLIER, .variant = false },
	{ "ffill", "x", 1, 1, { PASSED }, .run = run_fill, .reach = REACH_EARLIER, .variant = true },
	{ "row", "", 0, 0, .run = run_row, TYPE_NUMBER, REACH_EARLIER },
	{ "cumsum", "x", 1, 1, { NUMBER }, .run = run_cumsum, TYPE_NUMBER, REACH_EARLIER, .adds_rows = true },
	RUNNING("cumprod", NUMBER, REDUCE_PRODUCT),
	RUNNING("cummin", QUANTITY, REDUCE_MIN),
	RUNNING("cummax", QUANTITY, REDUCE_MAX),
	MOVING("movsum", REDUCE_SUM),
	MOVING("movmean", REDUCE_MEAN),
	MOVING("movmin", REDUCE_MIN),
	MOVING("movmax", REDUCE_MAX),
	MOVING("movsd", REDUCE_DEVIATION),
	MOVING("movdrawdown", REDUCE_DRAWDOWN),
	{ "ewma", "x,alpha", 2, 2, { NUMBER, PARAMETER_FRACTION }, .run = run_running, TYPE_NUMBER, REACH_EARLIER, .variant = REDUCE_EWMA },
	{ "total", "x", 1, 1, { ANY }, .run = run_total, TYPE_NUMBER, REACH_ALL },
	{ GATHERING, NULL, 1, 1, { NUMBER }, .run = run_cumsum, TYPE_NUMBER, REACH_GATHER, .adds_rows = true },
	{ 0 },
};

/* clang-format on */

const struct function *
find_function(struct text name)
{
	for (const struct function *f = expression_functions; f->name != NULL;
	     f++)
		if (text_is_word(name, f->name))
			return f;
	return NULL;
}
