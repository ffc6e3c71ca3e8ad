/*
 * The list of checks. Where two find fault with one batch, the first speaks
 * first.
 */

#include <stdarg.h>
#include <stdio.h>

#include "lib/base/memory.h"
#include "query/check/checks.h"

static const struct check *const list[] = {
	&title_check,           /* header.c */
	&header_is_data_check,  /* header.c */
	&total_column_check,    /* totals.c */
	&number_is_name_check,  /* expressions.c */
	&decimal_mark_check,    /* values.c */
	&days_as_seconds_check, /* expressions.c */
	&comparison_check,      /* values.c */
	&currency_check,        /* currencies.c */
	&year_first_check,      /* date_order.c */
	&group_name_check,      /* groups.c */
	&group_case_check,      /* groups.c */
	&group_dates_check,     /* groups.c */
	&group_numbers_check,   /* groups.c */
	&newest_first_check,    /* date_order.c */
	&series_values_check,   /* returns.c */
	&missing_code_check,    /* returns.c */
	&per_year_check,        /* returns.c */
	&rival_dates_check,     /* other_dates.c */
	&history_check,         /* other_dates.c */
	&epoch_units_check,     /* times.c */
	&packed_dates_check,    /* packed_dates.c */
	&repeated_time_check,   /* times.c */
	&repeated_date_check,   /* times.c */
	&condition_check,       /* conditions.c */
	&literal_check,         /* literals.c */
	&exclusive_check,       /* literals.c */
	&lookup_check,          /* lookup.c */
	&total_row_check,       /* totals.c */
	&guard_check,           /* guard.c */
	&sorted_as_text_check,  /* values.c */
	NULL,
};

struct checks *
checks_for(struct check_subject subject)
{
	struct check_subject *const kept = allocate(1, sizeof(*kept));

	*kept = subject;
	if (subject.projection != NULL)
		kept->table = &subject.projection->table;
	if (subject.summary != NULL) {
		kept->table = &subject.summary->table;
		kept->groups = &subject.summary->groups;
		kept->time = subject.summary->time;
		kept->uses_totals = true;
	}
	return checks_start(list, kept);
}

void
doubt_at_row(
    struct batch *batch, size_t row, enum doubt kind, const char *format, ...)
{
	char cause[MESSAGE_SIZE];
	va_list args;

	va_start(args, format);
	vsnprintf(cause, sizeof(cause), format, args);
	va_end(args);
	if (defer_doubt(kind, "%s", cause))
		while (batch->count > 0 &&
		    batch->selected[batch->count - 1] >= row)
			batch->count--;
}
