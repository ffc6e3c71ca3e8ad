/* Dates that are written as a count of seconds or of days. */
#ifndef WEIR_DATE_DATE_COUNT_H
#define WEIR_DATE_DATE_COUNT_H

#include "lib/date/date.h"

/*
 * Parse Unix time, with any fraction. epoch_parse chooses seconds, ms, µs or ns
 * by the size of the number.
 */
bool epoch_parse(struct text text, struct date *date);
bool epoch_s_parse(struct text text, struct date *date);
bool epoch_ms_parse(struct text text, struct date *date);

/* Parses a spreadsheet's serial day in the 1900 system, ignoring --zone. */
bool serial_parse(struct text text, struct date *date);

#endif
