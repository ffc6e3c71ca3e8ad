/* The current time, which is read once, and only on demand. */
#ifndef WEIR_DATE_CLOCK_H
#define WEIR_DATE_CLOCK_H

#include "lib/date/date.h"

/* Fixes the current time, for --now. Call it before any thread starts. */
void clock_set(struct date now);

/*
 * Any thread may call these two. The system clock is read to the second, and
 * the day is that of --zone, or else of UTC.
 */
struct date clock_now(void);
struct date clock_today(void);

/* Parses `today` or `now`, in any case, with any shift, as in today-7d. */
bool relative_date_parse(struct text text, struct date *date);

#endif
