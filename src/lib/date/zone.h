/*
 * The time zone of --zone, whose rules come from the C library. Call zone_set
 * before any thread starts; any thread may then call the other functions.
 */
#ifndef WEIR_DATE_ZONE_H
#define WEIR_DATE_ZONE_H

#include "lib/base/text.h"

/* Seconds since 1970, from `start` up to `end`, that share an offset. */
struct zone_span {
	int64_t start, end;
	int offset; /* east of UTC, rounded to whole minutes */
};

extern bool zone_is_set;

/* `name` is as in Europe/Paris, UTC or local. Returns false if unknown. */
bool zone_set(const char *name);

/*
 * Returns a span that contains `seconds`. The offset may stay the same past
 * either end. Without a zone, all time is one span of UTC.
 */
struct zone_span zone_span(int64_t seconds);

/*
 * Converts seconds since 1970 on the zone's clock to UTC. A repeated time gives
 * its first occurrence, and a skipped time uses the offset before the change.
 */
int64_t zone_instant(int64_t clock);

/* Whether the clocks will go back, and show this moment's time once more. */
bool zone_repeats(int64_t seconds);

enum abbreviation_fit {
	ABBREVIATION_UNKNOWN,
	/*
	 * the zone has used it, but for another offset than now
	 */
	ABBREVIATION_KNOWN,
	ABBREVIATION_IN_FORCE
};

/*
 * Looks up a name such as CST, beside a time on the zone's clock. If the zone
 * has used the name, *offset is what it meant then, or else most recently.
 */
enum abbreviation_fit zone_abbreviation(
    struct text name, int64_t clock, int *offset);

#endif
