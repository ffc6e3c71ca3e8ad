/* Dates that are written as a count of seconds or of days. */
#ifndef WEIR_DATE_DATE_COUNT_H
#define WEIR_DATE_DATE_COUNT_H

#include "lib/date/date.h"

/* Unix time: in s, ms, µs or ns by its size; in s; in ms. */
bool epoch_parse(struct text, struct date *);
bool epoch_s_parse(struct text, struct date *);
bool epoch_ms_parse(struct text, struct date *);

/* A spreadsheet's serial day in the 1900 system, as it is written. */
bool serial_parse(struct text, struct date *);

#endif
