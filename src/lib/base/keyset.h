/*
 * A hash set of byte strings. Each key gets an id: 0 for the first that is
 * added, 1 for the next, and so on. The set keeps its own copy of each key.
 *
 * A key must be padded, and `hash` must be its keyset_hash. A zeroed keyset is
 * empty. Several threads may search a set while none adds to it.
 */
#ifndef WEIR_BASE_KEYSET_H
#define WEIR_BASE_KEYSET_H

#include "lib/base/buffer.h"

#define NO_KEY UINT32_MAX

struct keyset_slot {
	uint32_t hash;
	uint32_t ordinal; /* the id plus one; zero if the slot is free */
};

struct keyset {
	struct keyset_slot *slots;
	size_t mask;         /* the number of slots, minus one */
	struct buffer bytes; /* the keys, end to end */
	size_t *ends,
	    ends_capacity; /* key i runs from ends[i] to ends[i + 1] */
	uint32_t count;
};

INLINE uint64_t
hash_mix(uint64_t a, uint64_t b)
{
	const uint128 product = (uint128)(a ^ UINT64_C(0x9e3779b97f4a7c15)) *
	    (b ^ UINT64_C(0xd1b54a32d192ed03));

	return (uint64_t)product ^ (uint64_t)(product >> 64);
}

INLINE uint32_t
keyset_hash(struct text key)
{
	uint64_t hash = key.len;

	for (; key.len >= 8; key = text_after(key, 8))
		hash = hash_mix(hash, load64(key.data));
	hash = hash_mix(
	    hash, load64(key.data) & ((UINT64_C(1) << 8 * key.len) - 1));
	return (uint32_t)(hash_mix(hash, 0) >> 16);
}

/* Returns the id of the first key with this hash, or 0. For prefetching. */
INLINE uint32_t
keyset_guess(const struct keyset *set, uint32_t hash)
{
	const struct keyset_slot *slot;

	for (size_t i = hash; (slot = &set->slots[i & set->mask])->ordinal != 0;
	     i++)
		if (slot->hash == hash)
			return slot->ordinal - 1;
	return 0;
}

/*
 * A lookup in a large set has three dependent cache misses: the slot, the
 * offset and the key. To overlap the misses, call this function with the hashes
 * of three keys that will be looked up later, `near` the soonest.
 */
INLINE void
keyset_prefetch(
    const struct keyset *set, uint32_t far, uint32_t nearer, uint32_t near)
{
	if (set->count < 4096)
		return;
	const char *const key =
	    set->bytes.data + set->ends[keyset_guess(set, near)];

	__builtin_prefetch(&set->slots[far & set->mask]);
	__builtin_prefetch(&set->ends[keyset_guess(set, nearer)]);
	__builtin_prefetch(key);
	__builtin_prefetch(key + 16);
}

/* Returns a key's padded bytes, which are valid until a key is added. */
INLINE struct text
keyset_key(const struct keyset *set, uint32_t id)
{
	return (struct text){ set->bytes.data + set->ends[id],
		set->ends[id + 1] - set->ends[id] };
}

/*
 * Both return the key's id. If the key is absent, keyset_find returns NO_KEY,
 * and keyset_add adds it with the old `count` as its id.
 */
uint32_t keyset_find(const struct keyset *set, struct text key, uint32_t hash);
uint32_t keyset_add(struct keyset *set, struct text key, uint32_t hash);

/* Adds an unpadded key of up to 128 bytes, such as a struct with no holes. */
uint32_t keyset_add_bytes(struct keyset *set, const void *bytes, size_t len);

void keyset_free(struct keyset *set);

#endif
