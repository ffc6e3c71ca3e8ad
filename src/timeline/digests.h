/* A digest for each series and time, in place of all its points. */
#ifndef WEIR_TIMELINE_DIGESTS_H
#define WEIR_TIMELINE_DIGESTS_H

#include "timeline/points.h"

#define MOST_STAND_INS 4

/* How to boil the payloads of one time down to a few that have the same effect.
 */
struct digester {
	size_t size; /* of a digest, which is zeroed at first */

	/* Adds each payload to its digest, up to one it cannot; returns how
	 * many. */
	size_t (*add)(void *digests, const uint32_t *which,
	    const void *payloads, size_t count);

	/* Writes the payloads that stand in for a digest, and returns how many.
	 */
	size_t (*expand)(const void *digest, void *payloads);
};

struct digest_key;

/* Set the first three and zero the rest. */
struct digests {
	const struct digester *digester;
	size_t payload_size, memory;

	struct digest_key *keys;
	char *items;
	size_t count, keys_capacity, items_capacity;
	uint32_t
	    *slots; /* a hash table of digests, each as its index plus one */
	size_t mask;
};

/* Returns how many it took. After fewer than all, it is time to expand. */
size_t digests_add(struct digests *, const struct points *);

/* Hands on the stand-ins, and frees the digests. */
void digests_expand(struct digests *, point_taker *, void *context);

#endif
