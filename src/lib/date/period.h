/* The periods that dates are cut to, such as :month and :5min. */
#ifndef WEIR_DATE_PERIOD_H
#define WEIR_DATE_PERIOD_H

#include "lib/date/date.h"

/* For a message that says what to write. */
#define PERIOD_FORM                                                     \
	"minute, hour, day, week, month, quarter, year, or a duration " \
	"in s, min or h that divides a day, such as 5min"

/* A zeroed one is none. */
struct period {
	enum grain grain; /* how its start is printed */
	int32_t seconds;  /* its length if it is a part of a day, else 0 */
};

/* The periods that have names, and the same ending with NULL. */
#define CUT_NAMES "minute", "hour", "day", "week", "month", "quarter", "year"
extern const char *const cut_names[];

bool period_parse(struct text, struct period *);

INLINE bool
is_period(struct period period)
{
	return period.grain != GRAIN_MISSING;
}

/*
 * The start of the date's period; a missing date stays so. Without --zone, the
 * parts of a day are UTC's, and longer periods follow the day as it is written.
 */
struct date period_cut(struct date, struct period);

/* The same in place, and quickest where neighbours share a period. */
void period_cut_all(struct date *, size_t count, struct period);

/* The start of the period after the one that holds the date. */
struct date period_next(struct date, struct period);

/* A period's start again, from its `seconds` alone. */
INLINE struct date
period_at(int64_t seconds, struct period period)
{
	return date_at(seconds, period.grain);
}

#endif
