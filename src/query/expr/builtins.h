/* The code that the rows of the function table point to. */
#ifndef WEIR_EXPR_BUILTINS_H
#define WEIR_EXPR_BUILTINS_H

#include "query/expr/call.h"
#include "query/expr/compare.h"

/* The variants of min, max, and the running and moving functions. */
enum reduction {
	REDUCE_SUM,
	REDUCE_MEAN,
	REDUCE_PRODUCT,
	REDUCE_MIN,
	REDUCE_MAX,
	REDUCE_DEVIATION,
	REDUCE_DRAWDOWN,
	REDUCE_EWMA
};

/* The variants of each_date_field. */
enum date_field {
	FIELD_YEAR,
	FIELD_MONTH,
	FIELD_DAY,
	FIELD_WEEKDAY,
	FIELD_HOUR
};

/* arithmetic.c */
row_function each_add, each_subtract, each_multiply, each_divide, each_power,
    each_negate, each_abs, each_sqrt, each_log, each_exp, each_floor, each_ceil,
    each_round, each_mod, each_extreme, each_same;
vector_function run_add, run_subtract, run_multiply, run_divide, run_abs,
    run_same;

/* logic.c */
row_function each_not;
vector_function run_connective, run_comparison, run_if, run_coalesce,
    run_missing;
bool if_needs(const struct call *call, size_t row, size_t argument);
bool coalesce_needs(const struct call *call, size_t row, size_t argument);

/* texts.c */
row_function each_concat, each_upper, each_lower, each_trim, each_length,
    each_substr, each_replace, each_part;

/* pattern.c */
row_function each_match;

/* calendar.c */
row_function each_shift, each_day_and_time, each_civil_date, each_today,
    each_now, each_date_field, each_period, each_seconds, each_workdays;
struct value add_days(
    struct call *call, struct date date, struct wide_decimal days);
struct value days_between(struct date later, struct date earlier);

/* earlier.c, running.c and moving.c */
vector_function run_prev, run_asof, run_fill, run_row, run_cumsum, run_running,
    run_change, run_total, run_moving;

/*
 * Bounds how far t-duration can lie before an earlier row's, in seconds. Months
 * differ in length, and a zone has changed its clocks by a whole day.
 */
INLINE int64_t
max_retreat(struct duration duration)
{
	if (duration.unit == DURATION_MONTHS)
		return 8L * DAY_SECONDS;
	return duration.unit == DURATION_DAYS && zone_is_set ? 25 * 3600 : 0;
}

/* column.c */
vector_function run_column;

#endif
