/* A hash table of digests, by series and time, with linear probing. */

#include <stdlib.h>

#include "lib/base/keyset.h"
#include "lib/base/memory.h"
#include "query/series/digests.h"

/* Past this many distinct times, digests save too little. */
#define MAX_DIGESTS 65536
#define DIGEST_COST 256 /* bytes, roughly, with its key and slots */
#define LOOK_UPS_AT_ONCE 256

struct digest_key {
	struct instant time;
	uint32_t series;
};

void
digests_init(struct digests *d, const struct digester *digester,
    size_t payload_size, size_t memory)
{
	*d = (struct digests){ digester, payload_size, memory };
}

INLINE size_t
home_of(uint32_t series, struct instant time)
{
	return hash_mix(
		   (uint64_t)time.whole, series + (uint64_t)time.fraction) *
	    UINT64_C(0x9e3779b97f4a7c15) >>
	    32;
}

INLINE bool
is_key(const struct digest_key *key, uint32_t series, struct instant time)
{
	return key->series == series && key->time.whole == time.whole &&
	    key->time.fraction == time.fraction;
}

static uint32_t *
find_slot(const struct digests *d, uint32_t series, struct instant time)
{
	for (size_t i = home_of(series, time);; i++) {
		uint32_t *const slot = &d->slots[i & d->mask];

		if (*slot == 0 || is_key(&d->keys[*slot - 1], series, time))
			return slot;
	}
}

/*
 * The table is kept nearly empty, since a second probe is a mispredicted
 * branch.
 */
static void
grow_slots(struct digests *d)
{
	free(d->slots);
	d->mask = d->mask == 0 ? 1023 : 4 * d->mask + 3;
	d->slots = allocate(d->mask + 1, sizeof(*d->slots));
	for (uint32_t i = 0; i < d->count; i++)
		*find_slot(d, d->keys[i].series, d->keys[i].time) = i + 1;
}

/* The digest's index plus one, or zero if there is no room for a new one. */
static NOINLINE uint32_t
find_digest(struct digests *d, uint32_t series, struct instant time)
{
	if (d->count >= d->mask / 8)
		grow_slots(d);
	uint32_t *const slot = find_slot(d, series, time);

	if (*slot != 0 || d->count >= MIN(MAX_DIGESTS, d->memory / DIGEST_COST))
		return *slot;
	ENLARGE(d->keys, d->keys_capacity, d->count + 1);
	if (d->count == d->items_capacity)
		d->items = enlarge(d->items, &d->items_capacity, d->count + 1,
		    d->digester->size);
	d->keys[d->count] = (struct digest_key){ time, series };
	return *slot = (uint32_t)++d->count;
}

/* The first pass only loads the slots, so that their cache misses overlap. */
static size_t
add_some(struct digests *d, const struct points *points)
{
	const uint32_t *const series = points->series;
	const struct instant *const times = points->times;
	const size_t count = points->count;
	uint32_t which[LOOK_UPS_AT_ONCE];
	size_t found = 0;

	for (size_t i = 0; i < count; i++)
		which[i] = d->slots[home_of(series[i], times[i]) & d->mask];
	for (; found < count; found++) {
		uint32_t ordinal = which[found];

		if (unlikely(ordinal == 0 ||
			!is_key(&d->keys[ordinal - 1], series[found],
			    times[found])) &&
		    (ordinal = find_digest(d, series[found], times[found])) ==
			0)
			break;
		which[found] = ordinal - 1;
	}
	return d->digester->add(d->items, which, points->payloads, found);
}

size_t
digests_add(struct digests *d, const struct points *points)
{
	size_t done = 0;

	if (d->slots == NULL)
		grow_slots(d);
	while (done < points->count) {
		const struct points some = points_slice(
		    points, d->payload_size, done, LOOK_UPS_AT_ONCE);
		const size_t taken = add_some(d, &some);

		done += taken;
		if (taken < some.count)
			break;
	}
	return done;
}

void
digests_expand(struct digests *d, point_consumer *consume, void *context)
{
	char *const payloads =
	    allocate(MAX_DIGEST_POINTS * d->payload_size + PADDING, 1);
	struct instant times[MAX_DIGEST_POINTS];
	uint32_t series[MAX_DIGEST_POINTS];

	for (size_t i = 0; i < d->count; i++) {
		const struct points points = { d->digester->expand(d->items +
						       i * d->digester->size,
						   payloads),
			series, times, payloads };

		for (size_t j = 0; j < points.count; j++) {
			series[j] = d->keys[i].series;
			times[j] = d->keys[i].time;
		}
		consume(context, &points);
	}
	free(payloads);
	free(d->keys);
	free(d->items);
	free(d->slots);
	*d = (struct digests){ 0 };
}
