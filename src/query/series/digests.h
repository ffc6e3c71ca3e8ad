/* A digest for each series and time, in place of all its points. */
#ifndef WEIR_SERIES_DIGESTS_H
#define WEIR_SERIES_DIGESTS_H

#include "query/series/points.h"

#define MAX_DIGEST_POINTS 4

/* How to boil one time's payloads down to a few of the same effect. */
struct digester {
	size_t size; /* of a digest, which is zeroed at first */

	/* Adds payloads to their digests while it can; returns how many. */
	size_t (*add)(void *digests, const uint32_t *which,
	    const void *payloads, size_t count);

	/* Writes a digest's stand-in payloads, and returns how many. */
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

/* Returns how many it took. After fewer than all, it is time to expand. */
size_t digests_add(struct digests *, const struct points *);

/* Hands on the stand-ins, and frees the digests. */
void digests_expand(struct digests *, point_consumer *, void *context);

#endif
