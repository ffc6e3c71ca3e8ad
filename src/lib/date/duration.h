/* Lengths of time, such as 90min and 6mo. */
#ifndef WEIR_DATE_DURATION_H
#define WEIR_DATE_DURATION_H

#include "lib/date/date.h"

/* The syntax of a duration, for error messages. */
#define DURATION_FORM "a whole number and s, min, h, d, w, mo or y"

enum duration_unit {
	DURATION_SECONDS, /* s, min and h */
	DURATION_DAYS,    /* d and w */
	DURATION_MONTHS   /* mo and y */
};

struct duration {
	int64_t count; /* may be negative */
	enum duration_unit unit;
};

/* Parses the whole text: at most 12 digits, with no sign, and a unit. */
bool duration_parse(struct text text, struct duration *duration);

/*
 * Parses h:mm or h:mm:ss[.f] into nanoseconds. The hours may pass 24, and a
 * minus sign may come first.
 */
bool elapsed_parse(struct text text, int128 *nanos);

/*
 * Adding days or months keeps the time of day. A day past the end of the month
 * becomes its last day: 2024-01-31 plus 1mo is 2024-02-29. Both functions
 * return false if the result is outside the years 0 to 9999.
 */
bool date_add(struct date date, struct duration duration, struct date *sum);
bool date_subtract(
    struct date date, struct duration duration, struct date *difference);

#endif
