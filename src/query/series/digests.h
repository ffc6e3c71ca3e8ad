/*
 * Where many points share a series and a time, a client may need only a few of
 * them, as drawdown does for a day's ticks. A digest stands in for such points,
 * so that they need not be stored and sorted. One thread may use the set at a
 * time.
 */
#ifndef WEIR_SERIES_DIGESTS_H
#define WEIR_SERIES_DIGESTS_H

#include "query/series/points.h"

#define MAX_DIGEST_POINTS 4

/*
 * How a client reduces one time's payloads to a few that have the same effect.
 */
struct digester {
	size_t size; /* of a digest, which is zeroed at first */

	/*
	 * Adds payload i to digest which[i], for as long as it can. Returns how
	 * many.
	 */
	size_t (*add)(void *digests, const uint32_t *which,
	    const void *payloads, size_t count);

	/* Writes up to MAX_DIGEST_POINTS payloads, and returns how many. */
	size_t (*expand)(const void *digest, void *payloads);
};

struct digest_key;

struct digests {
	const struct digester *digester;
	size_t payload_size, memory;
	struct digest_key *keys;
	char *items;
	size_t count, keys_capacity, items_capacity;
	uint32_t *slots; /* a hash table of indices plus one */
	size_t mask;
};

/* With a NULL digester, the set stays unused. */
void digests_init(struct digests *d, const struct digester *digester,
    size_t payload_size, size_t memory);

/* Returns how many points it took. If that is not all, call digests_expand. */
size_t digests_add(struct digests *d, const struct points *points);

/* Passes on the points that stand for each digest. The set is then unused. */
void digests_expand(struct digests *d, point_consumer *consume, void *context);

#endif
