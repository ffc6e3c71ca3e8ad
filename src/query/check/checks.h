/*
 * The checks that raise doubts. A tool describes its work in a check_subject,
 * and each check in the list decides from that whether it applies.
 * engine/check.h says when a check's functions are called.
 */
#ifndef WEIR_CHECK_CHECKS_H
#define WEIR_CHECK_CHECKS_H

#include "engine/check.h"
#include "lib/base/doubt.h"
#include "query/rows/row_writer.h"
#include "query/summary/summary.h"

/* Shorter names in different cases, such as Mb and MB, often do differ. */
#define MIN_CASE_LETTERS 3

/* Where each series of mape's history ends. */
struct history_ends {
	const struct summary *summary;
	const struct instant *ends; /* by series: the time of its last value */
	size_t series_node;         /* finds each forecast's series */
};

/* The keys of a csvlookup in which no row has had a partner so far. */
struct failed_lookup {
	const struct list *keys; /* the input's key columns */
	const bool *untyped;     /* by key column: it is text only by default */
	const char *table_name;
	struct text (*next_table_key)(bool restart); /* empty after the last */
	struct keyset input_keys; /* a sample; empty once a row has a partner */
};

/* A tool sets what it has, and leaves the rest zero. */
struct check_subject {
	struct summary *summary;
	struct projection *projection;

	/* checks_for takes these from the summary or the projection. */
	struct table *table;
	const struct groups *groups;
	struct time_order *time; /* NULL unless the result depends on times */

	const struct filter *filter;
	const struct program *program;
	const struct history_ends *history;
	const struct failed_lookup *lookup;
	const struct list *added; /* the columns whose cells a figure adds up */
	const struct list *melted, *sort_keys;

	bool uses_totals;          /* a row of totals would count as data */
	bool assumes_oldest_first; /* the user did not ask for input order */
	bool needs_one_series; /* each group is a series, but has no times */

	bool measures_lengths; /* a result is a length of time */
	bool
	    ranks_groups; /* they are not written in the order of their names */
	bool drops_saved_rows;  /* some saved rows are never written */
	bool hides_lone_header; /* a header with no rows would leave no trace */

	/* These are for drawdown's values. */
	bool guesses_levels;          /* no option said that they are levels */
	bool guesses_returns_unit;    /* --returns was given no unit */
	bool guesses_time_of_changes; /* --changes came without -t */
	bool percent_returns;
	size_t per_year; /* 0 unless a result depends on --per-year */
};

/*
 * Starts the checks that apply. Call it once the output columns are all listed.
 */
struct checks *checks_for(struct check_subject subject);

/*
 * Raises a doubt about a row, in a check's `rows`. If the doubt is fatal, the
 * tool ends once the rows before that one are written, so that its output does
 * not depend on where the batch began.
 */
void doubt_at_row(struct batch *batch, size_t row, enum doubt kind,
    const char *format, ...) PRINTF(4, 5);

/* Whether the rows have a time column that is not sure to be read as dates. */
bool may_have_numeric_times(const struct check_subject *subject);

/* The first column whose cell in this row is a date, or NONE. */
size_t first_date_column(struct batch *batch, size_t row);

/* list.c has these in the order in which they run. */
extern const struct check title_check, header_is_data_check, total_column_check,
    total_row_check, decimal_mark_check, comparison_check, currency_check,
    year_first_check, group_name_check, group_case_check, group_dates_check,
    group_numbers_check, newest_first_check, epoch_units_check,
    packed_dates_check, repeated_time_check, repeated_date_check,
    series_values_check, missing_code_check, per_year_check, rival_dates_check,
    history_check, number_is_name_check, days_as_seconds_check, condition_check,
    literal_check, exclusive_check, lookup_check, guard_check,
    sorted_as_text_check;

#endif
