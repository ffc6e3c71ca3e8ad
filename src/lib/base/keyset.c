/* Open addressing with linear probing, in a table that is at most half full. */

#include <stdlib.h>

#include "lib/base/error.h"
#include "lib/base/keyset.h"
#include "lib/base/memory.h"

#define MAX_KEYS (UINT32_C(1) << 31)

/* Returns the slot that holds `key`, or the free slot where it belongs. */
INLINE struct keyset_slot *
probe(const struct keyset *set, struct text key, uint32_t hash)
{
	for (size_t i = hash;; i++) {
		struct keyset_slot *const slot = &set->slots[i & set->mask];

		if (slot->ordinal == 0 ||
		    (slot->hash == hash &&
			text_equal_padded(
			    key, keyset_key(set, slot->ordinal - 1))))
			return slot;
	}
}

static void
double_slots(struct keyset *set)
{
	const size_t mask = set->slots == NULL ? 63 : set->mask * 2 + 1;
	struct keyset_slot *const slots = allocate(mask + 1, sizeof(*slots));

	for (size_t old = 0; set->slots != NULL && old <= set->mask; old++) {
		if (set->slots[old].ordinal == 0)
			continue;
		size_t i = set->slots[old].hash & mask;

		while (slots[i].ordinal != 0)
			i = (i + 1) & mask;
		slots[i] = set->slots[old];
	}
	free(set->slots);
	set->slots = slots;
	set->mask = mask;
}

uint32_t
keyset_find(const struct keyset *set, struct text key, uint32_t hash)
{
	return set->count == 0 ? NO_KEY : probe(set, key, hash)->ordinal - 1;
}

uint32_t
keyset_add(struct keyset *set, struct text key, uint32_t hash)
{
	if (set->count >= set->mask / 2)
		double_slots(set);
	struct keyset_slot *const slot = probe(set, key, hash);

	if (slot->ordinal == 0) {
		if (set->count == MAX_KEYS)
			die("more than %u distinct keys; split the input",
			    MAX_KEYS);
		*slot = (struct keyset_slot){ hash, ++set->count };
		buffer_add_padded(&set->bytes, key);
		ENLARGE(set->ends, set->ends_capacity, set->count + 1U);
		set->ends[set->count] = set->bytes.len;
	}
	return slot->ordinal - 1;
}

uint32_t
keyset_add_bytes(struct keyset *set, const void *bytes, size_t len)
{
	char padded[128 + PADDING] = "";

	assert(len <= sizeof(padded) - PADDING);
	const struct text key = { memcpy(padded, bytes, len), len };

	return keyset_add(set, key, keyset_hash(key));
}

void
keyset_free(struct keyset *set)
{
	free(set->slots);
	free(set->ends);
	buffer_free(&set->bytes);
	*set = (struct keyset){ 0 };
}
