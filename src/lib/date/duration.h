/* Lengths of time, such as 90min and 6mo. */
#ifndef WEIR_DATE_DURATION_H
#define WEIR_DATE_DURATION_H

#include "lib/date/date.h"

/* For a message that says what to write. */
#define DURATION_FORM "a whole number and s, min, h, d, w, mo or y"

enum duration_unit {
	DURATION_SECONDS, /* s, min and h */
	DURATION_DAYS,    /* d and w */
	DURATION_MONTHS   /* mo and y */
};

struct duration {
	int64_t count; /* may be made negative */
	enum duration_unit unit;
};

/* The whole text, with no sign. The number has 12 digits at most. */
bool duration_parse(struct text, struct duration *);

/*
 * Days and months keep the time on the clock, and months stop at a short one's
 * last day. Both fail if the result is outside the years 0 to 9999.
 */
bool date_add(struct date, struct duration, struct date *sum);
bool date_subtract(struct date, struct duration, struct date *difference);

#endif
