/* The present, which is read once, and only if something asks for it. */
#ifndef WEIR_DATE_CLOCK_H
#define WEIR_DATE_CLOCK_H

#include "lib/date/date.h"

/* For --now. Call it before any thread starts. */
void clock_set(struct date);

/* To the second, and the day of that in the zone or in UTC. For any thread. */
struct date clock_now(void);
struct date clock_today(void);

/* `today` or `now`, in any case, perhaps with + or - and a duration. */
bool relative_date_parse(struct text, struct date *);

#endif
