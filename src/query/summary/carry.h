/*
 * drawdown --carry starts each period from the last value before it. Groups
 * that differ only in their periods form a family. The timeline orders the
 * points of a whole family, and each point's payload remembers its own series.
 *
 * These functions are for the commit, or for the main thread after it.
 */
#ifndef WEIR_SUMMARY_CARRY_H
#define WEIR_SUMMARY_CARRY_H

#include "query/summary/summary.h"

struct carried_payload {
	struct number value;
	uint64_t series;
};

/* Receives points of numbers. `ids` has their series as the summary counts. */
typedef void carry_consumer(struct summary *s, const struct points *points,
    const uint32_t *ids, bool carried);

struct carrying *carry_new(void);

/* Adds points of the summary's series to its timeline, by their families. */
void carry_add(struct summary *s, const struct points *points);

/* Turns the timeline's points back, and inserts the carried ones. */
void carry_consume(
    struct summary *s, const struct points *points, carry_consumer *consume);

/* Undoes carry_consume. */
void carry_reset(struct carrying *c);

/* Returns one group of a family. */
uint32_t carry_member(const struct carrying *c, size_t family);

#endif
