/* The zone of --zone. Its rules are the C library's. */
#ifndef WEIR_DATE_ZONE_H
#define WEIR_DATE_ZONE_H

#include "lib/base/compiler.h"

/* Seconds since 1970, from `start` up to `end`, that share an offset. */
struct zone_span {
	int64_t start, end;
	int offset; /* minutes east; an old one with seconds is rounded */
};

extern bool zone_is_set;

/* Call it before any thread starts. False if the name is unknown. */
bool zone_set(const char *name);

/*
 * The offset may well stay the same past either end. Without a zone, all time
 * is one span of UTC.
 */
struct zone_span zone_span(int64_t seconds);

/*
 * When the zone's clock shows that time. Of one that it shows twice, the first;
 * one that it skips is read by the offset before the change.
 */
int64_t zone_instant(int64_t clock);

#endif
