/* The periods that dates are cut to, such as :month and :5min. */
#ifndef WEIR_DATE_PERIOD_H
#define WEIR_DATE_PERIOD_H

#include "lib/date/date.h"

/* The syntax of a period, for error messages. */
#define PERIOD_FORM                                                     \
	"minute, hour, day, week, month, quarter, year, or a duration " \
	"in s, min or h that divides a day, such as 5min"

/* A zeroed struct means no period. */
struct period {
	enum grain grain; /* how its start is printed */
	int32_t seconds;  /* its length if it is a part of a day, else 0 */
};

/* The names of periods. The array holds the same names, and then NULL. */
#define PERIOD_NAMES "minute", "hour", "day", "week", "month", "quarter", "year"
extern const char *const period_names[];

bool period_parse(struct text text, struct period *period);

INLINE bool
is_period(struct period period)
{
	return period.grain != GRAIN_MISSING;
}

/*
 * Returns the start of the date's period; a missing date stays missing. Without
 * --zone, periods within a day are aligned to UTC, and longer periods follow
 * the day as it is written.
 */
struct date period_cut(struct date date, struct period period);

/* Applies period_cut in place. Runs of the same period are fastest. */
void period_cut_all(struct date *dates, size_t count, struct period period);

/* Returns the start of the period that follows the date's period. */
struct date period_next(struct date date, struct period period);

/* Rebuilds a period's start from its `seconds` alone. */
INLINE struct date
period_at(int64_t seconds, struct period period)
{
	return date_at(seconds, period.grain);
}

#endif
