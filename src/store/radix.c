#include "store/radix.h"

#define FEW 24
#define MOST_BITS 11

static bool
follows(struct entry a, struct entry b)
{
	if (a.prefix != b.prefix)
		return a.prefix > b.prefix;
	return text_compare(record_key(a.record), record_key(b.record)) > 0;
}

static void
insertion_sort(struct entry *entries, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		const struct entry moving = entries[i];
		size_t j = i;

		for (; j > 0 && follows(entries[j - 1], moving); j--)
			entries[j] = entries[j - 1];
		entries[j] = moving;
	}
}

/* Loads the next eight bytes of each key; false if the keys have ended. */
static bool
deepen(struct entry *entries, size_t count, size_t depth)
{
	/* They agree so far, and no key is the start of another. */
	if (record_key(entries[0].record).len <= depth)
		return false;
	for (size_t i = 0; i < count; i++) {
		__builtin_prefetch(entries[MIN(i + 16, count - 1)].record);
		entries[i].prefix =
		    key_prefix(record_key(entries[i].record), depth);
	}
	return true;
}

/*
 * Splits on the highest bits in which the prefixes differ. It recurs on all
 * buckets but the largest, so the stack stays shallow whatever the keys.
 */
static void
sort_from(
    struct entry *entries, struct entry *spare, size_t count, size_t depth)
{
	while (count > FEW) {
		uint64_t least = UINT64_MAX, most = 0;

		for (size_t i = 0; i < count; i++) {
			least = MIN(least, entries[i].prefix);
			most = MAX(most, entries[i].prefix);
		}
		if (least == most) {
			if (!deepen(entries, count, depth += 8))
				return;
			continue;
		}
		const int bits = MIN(MOST_BITS, 64 - __builtin_clzll(count));
		const int shift =
		    MAX(0, 64 - __builtin_clzll(most - least) - bits);
		const size_t buckets = ((most - least) >> shift) + 1;
		uint32_t ends[(1 << MOST_BITS) + 1];
		size_t largest = 0, largest_count = 0;

		memset(ends, 0, (buckets + 1) * sizeof(*ends));
		for (size_t i = 0; i < count; i++)
			ends[((entries[i].prefix - least) >> shift) + 1]++;
		for (size_t b = 0; b < buckets; b++) {
			if (ends[b + 1] > largest_count) {
				largest_count = ends[b + 1];
				largest = ends[b];
			}
			ends[b + 1] += ends[b];
		}
		for (size_t i = 0; i < count; i++)
			spare[ends[(entries[i].prefix - least) >> shift]++] =
			    entries[i];
		memcpy(entries, spare, count * sizeof(*entries));
		for (size_t b = 0, start = 0; b < buckets; start = ends[b++])
			if (start != largest && ends[b] - start > 1)
				sort_from(entries + start, spare,
				    ends[b] - start, depth);
		entries += largest;
		count = largest_count;
	}
	insertion_sort(entries, count);
}

void
radix_sort(struct entry *entries, struct entry *spare, size_t count)
{
	size_t sorted = 1;

	while (sorted < count && !follows(entries[sorted - 1], entries[sorted]))
		sorted++;
	if (sorted < count)
		sort_from(entries, spare, count, 0);
}
