/*
 * Each partition is a hash table with linear probing. A hash's top bits choose
 * the partition, and its low bits the slot.
 */

#include <pthread.h>
#include <stdlib.h>

#include "engine/group/dictionary.h"
#include "lib/base/error.h"
#include "lib/base/memory.h"

#define PREFETCHED ((size_t)128) /* queries at a time */
#define PARTITION_BITS 3
#define PARTITIONS (1U << PARTITION_BITS)

/*
 * Entries lie in chunks. A 32-bit position is a chunk and an offset in units.
 */
#define UNIT sizeof(uint32_t)
#define CHUNK_UNITS ((uint32_t)1 << 14)
#define CHUNK_SIZE (CHUNK_UNITS * UNIT)
#define MAX_CHUNKS (UINT32_MAX / CHUNK_UNITS)

struct dictionary_slot {
	uint32_t hash;
	uint32_t ordinal; /* the entry's position plus one, or 0 if free */
};

/* Chunks are cut from memory that all partitions share, to fill huge pages. */
struct slab {
	pthread_mutex_t lock;
	char *start;
	size_t left, total;
};

struct partition {
	pthread_mutex_t lock;
	struct dictionary_slot *slots;
	size_t mask, count;
	char **chunks;
	size_t chunk_count, chunk_capacity;
	size_t used; /* bytes of the last chunk */
	struct slab *slab;
	char gap[64]; /* keeps partitions on separate cache lines */
};

struct dictionary {
	struct partition partitions[PARTITIONS];
	struct slab slab;
};

struct dictionary *
dictionary_new(void)
{
	struct dictionary *const dictionary = allocate(1, sizeof(*dictionary));

	pthread_mutex_init(&dictionary->slab.lock, NULL);
	for (size_t i = 0; i < PARTITIONS; i++) {
		pthread_mutex_init(&dictionary->partitions[i].lock, NULL);
		dictionary->partitions[i].slab = &dictionary->slab;
	}
	return dictionary;
}

void
dictionary_close(struct dictionary *dictionary)
{
	for (size_t i = 0; i < PARTITIONS; i++) {
		free(dictionary->partitions[i].slots);
		dictionary->partitions[i].slots = NULL;
	}
}

INLINE size_t
partition_of(uint32_t hash)
{
	return hash >> (32 - PARTITION_BITS);
}

INLINE struct dictionary_entry *
entry_at(const struct partition *p, uint32_t ordinal)
{
	void *const entry = p->chunks[(ordinal - 1) / CHUNK_UNITS] +
	    (ordinal - 1) % CHUNK_UNITS * UNIT;

	return entry;
}

/* Grows the table so that `more` new keys would leave it at most 3/4 full. */
static void
make_room(struct partition *p, size_t more)
{
	size_t mask = MAX(p->mask, 63);

	while (p->count + more > mask / 4 * 3)
		mask = 2 * mask + 1;
	if (mask == p->mask)
		return;
	struct dictionary_slot *const slots =
	    allocate_table((mask + 1) * sizeof(*slots));

	for (size_t old = 0; p->slots != NULL && old <= p->mask; old++) {
		size_t i = p->slots[old].hash & mask;

		if (p->slots[old].ordinal == 0)
			continue;
		while (slots[i].ordinal != 0)
			i = (i + 1) & mask;
		slots[i] = p->slots[old];
	}
	free(p->slots);
	p->slots = slots;
	p->mask = mask;
}

/*
 * Chunks come from the heap until they add up to a huge page, and then from the
 * slab. A key that is too long for a chunk gets a larger chunk to itself.
 */
static char *
new_chunk(struct slab *slab, size_t size)
{
	char *chunk = NULL;

	pthread_mutex_lock(&slab->lock);
	if (slab->left == 0 && slab->total >= HUGE_PAGE)
		slab->start = allocate_table(slab->left = HUGE_PAGE);
	if (slab->left > 0 && size <= CHUNK_SIZE) {
		slab->left -= CHUNK_SIZE;
		chunk = slab->start + slab->left;
	}
	slab->total += CHUNK_SIZE;
	pthread_mutex_unlock(&slab->lock);
	return chunk != NULL ? chunk : allocate(MAX(size, CHUNK_SIZE), 1);
}

/* Stores a key, and returns the ordinal for the key's slot. */
static NOINLINE uint32_t
add_entry(struct partition *p, struct text key)
{
	const size_t size = sizeof(struct dictionary_entry) +
	    (key.len + UNIT - 1) / UNIT * UNIT;

	if (p->chunk_count == 0 || p->used + size + PADDING > CHUNK_SIZE) {
		if (p->chunk_count == MAX_CHUNKS)
			die("there are too many distinct keys; split the input");
		ENLARGE(p->chunks, p->chunk_capacity, p->chunk_count + 1);
		p->chunks[p->chunk_count++] =
		    new_chunk(p->slab, size + PADDING);
		p->used = 0;
	}
	const uint32_t ordinal =
	    (uint32_t)((p->chunk_count - 1) * CHUNK_UNITS + p->used / UNIT + 1);
	struct dictionary_entry *const entry = entry_at(p, ordinal);

	atomic_init(&entry->number, 0);
	entry->len = (uint32_t)key.len;
	copy_padded(entry->key, key);
	p->used += size;
	p->count++;
	return ordinal;
}

/* The first slot that is free or has this hash. */
INLINE const struct dictionary_slot *
first_match(const struct partition *p, uint32_t hash)
{
	size_t i = hash & p->mask;

	while (p->slots[i].ordinal != 0 && p->slots[i].hash != hash)
		i = (i + 1) & p->mask;
	return &p->slots[i];
}

/*
 * text_equal_padded would load the next entry's number, which may be changing.
 */
INLINE bool
has_key(const struct dictionary_entry *entry, struct text key)
{
	if (entry->len != key.len)
		return false;
	for (size_t i = 0; i < key.len; i += sizeof(uint64_t)) {
		const uint64_t difference = key.len - i > UNIT ?
		    load64(entry->key + i) ^ load64(key.data + i) :
		    load32(entry->key + i) ^ load32(key.data + i);

		if (difference != 0)
			return i + (size_t)__builtin_ctzll(difference) / 8 >=
			    key.len;
	}
	return true;
}

INLINE struct dictionary_entry *
probe(struct partition *p, const struct key_query *query, bool adding)
{
	for (size_t i = query->hash;; i++) {
		struct dictionary_slot *const slot = &p->slots[i & p->mask];

		if (slot->ordinal == 0) {
			if (!adding)
				return NULL;
			*slot = (struct dictionary_slot){ query->hash,
				add_entry(p, query->key) };
			return entry_at(p, slot->ordinal);
		}
		if (slot->hash == query->hash &&
		    has_key(entry_at(p, slot->ordinal), query->key))
			return entry_at(p, slot->ordinal);
	}
}

/*
 * A lookup misses the cache twice: at the slot, and then at the entry.
 * Prefetching each in a separate pass lets the misses of many lookups overlap.
 */
static void
search_some(struct partition *p, struct key_query *queries,
    const uint32_t *order, size_t count, bool adding)
{
	for (size_t i = 0; i < count; i++)
		__builtin_prefetch(&p->slots[queries[order[i]].hash & p->mask]);
	for (size_t i = 0; i < count; i++) {
		const struct key_query *const query = &queries[order[i]];
		const struct dictionary_slot *const slot =
		    first_match(p, query->hash);

		if (slot->ordinal != 0) {
			const struct dictionary_entry *const entry =
			    entry_at(p, slot->ordinal);

			__builtin_prefetch(entry);
			__builtin_prefetch(entry->key + query->key.len + 7);
		}
	}
	for (size_t i = 0; i < count; i++)
		queries[order[i]].entry = probe(p, &queries[order[i]], adding);
}

static void
search_partition(struct partition *p, struct key_query *queries,
    const uint32_t *order, size_t count, bool adding)
{
	pthread_mutex_lock(&p->lock);
	make_room(p, count);
	for (size_t i = 0; i < count; i += PREFETCHED)
		search_some(
		    p, queries, order + i, MIN(count - i, PREFETCHED), adding);
	pthread_mutex_unlock(&p->lock);
}

/* A counting sort orders the queries by partition, to take each lock once. */
void
dictionary_search(struct dictionary *dictionary, struct key_query *queries,
    size_t count, bool adding, uint32_t *spare)
{
	uint32_t starts[PARTITIONS + 1] = { 0 }, ends[PARTITIONS];

	for (size_t i = 0; i < count; i++)
		starts[partition_of(queries[i].hash) + 1]++;
	for (size_t p = 0; p < PARTITIONS; p++)
		starts[p + 1] += ends[p] = starts[p];
	for (uint32_t i = 0; i < count; i++)
		spare[ends[partition_of(queries[i].hash)]++] = i;
	for (size_t p = 0; p < PARTITIONS; p++)
		if (ends[p] > starts[p])
			search_partition(&dictionary->partitions[p], queries,
			    spare + starts[p], ends[p] - starts[p], adding);
}
