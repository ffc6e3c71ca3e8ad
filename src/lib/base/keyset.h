/* A hash set of byte strings, numbered in the order of their arrival. */
#ifndef WEIR_BASE_KEYSET_H
#define WEIR_BASE_KEYSET_H

#include "lib/base/buffer.h"

#define NO_KEY UINT32_MAX

struct keyset_slot {
	uint32_t hash;
	uint32_t ordinal; /* the id plus one; zero if the slot is free */
};

/* A zeroed keyset is an empty one. Threads may search it together. */
struct keyset {
	struct keyset_slot *slots;
	size_t mask;
	struct buffer bytes;
	size_t *ends, ends_capacity;
	uint32_t count;
};

INLINE uint64_t
hash_mix(uint64_t a, uint64_t b)
{
	const uint128 product = (uint128)(a ^ UINT64_C(0x9e3779b97f4a7c15)) *
	    (b ^ UINT64_C(0xd1b54a32d192ed03));

	return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* The key must be padded. */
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

/* The first key with this hash, which is most likely the one; else key 0. */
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
 * A look-up in a large set misses the cache three times in a row. Calling this
 * with the hashes that are far, nearer and near ahead overlaps those misses.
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

/* The key's bytes, padded, until the next one is added. */
INLINE struct text
keyset_key(const struct keyset *set, uint32_t id)
{
	return (struct text){ set->bytes.data + set->ends[id],
		set->ends[id + 1] - set->ends[id] };
}

/* Both return the key's id. A new key's is the old count. */
uint32_t keyset_find(const struct keyset *, struct text key, uint32_t hash);
uint32_t keyset_add(struct keyset *, struct text key, uint32_t hash);
/*
 * The same for a short key that is not padded, such as a struct with no gaps.
 */
uint32_t keyset_add_bytes(struct keyset *set, const void *bytes, size_t len);

void keyset_free(struct keyset *);

#endif
