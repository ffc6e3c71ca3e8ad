/*
 * A most-significant-digit radix sort. It works on eight bytes of each key at a
 * time, cached in the entries, so that it seldom touches the records.
 */

#include "engine/sort/radix.h"
#include "engine/output/progress.h"
#include "lib/base/parallel.h"

#define MAX_INSERTION 24   /* entries that insertion sort takes */
#define MAX_BITS 11        /* in one digit */
#define MIN_PARALLEL 20000 /* entries that are worth threads */

static bool
follows(struct sort_entry a, struct sort_entry b)
{
	if (a.prefix != b.prefix)
		return a.prefix > b.prefix;
	return text_compare(record_key(a.record), record_key(b.record)) > 0;
}

INLINE void
insertion_sort(struct sort_entry *entries, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		const struct sort_entry moving = entries[i];
		size_t j = i;

		for (; j > 0 && follows(entries[j - 1], moving); j--)
			entries[j] = entries[j - 1];
		entries[j] = moving;
	}
}

/* Loads eight bytes of each key from `depth`. False if the keys have ended. */
static bool
load_prefixes(struct sort_entry *entries, size_t count, size_t depth)
{
	/* The keys agree so far, so if one has ended, all have. */
	if (record_key(entries[0].record).len <= depth)
		return false;
	for (size_t i = 0; i < count; i++) {
		__builtin_prefetch(entries[MIN(i + 16, count - 1)].record);
		entries[i].prefix =
		    key_prefix(record_key(entries[i].record), depth);
	}
	return true;
}

/* Entries that agree in their keys' first `depth` bytes. */
struct radix_span {
	struct sort_entry *entries, *spare;
	size_t count, depth;
};

/* A span after a split. `largest` is the index of the fullest bucket. */
struct buckets {
	struct radix_span span;
	size_t count, largest, threads;
	uint32_t starts[(1 << MAX_BITS) + 2];
};

INLINE struct radix_span
bucket(const struct buckets *buckets, size_t index)
{
	const struct radix_span all = buckets->span;
	const size_t start = buckets->starts[index];

	return (struct radix_span){ all.entries + start, all.spare + start,
		buckets->starts[index + 1] - start, all.depth };
}

/*
 * Distributes the entries into buckets by the highest bits in which their
 * prefixes differ. Returns false if all prefixes are equal.
 */
static bool
split(struct radix_span span, struct buckets *buckets)
{
	struct sort_entry *const entries = span.entries;
	uint32_t *const starts = buckets->starts;
	uint64_t min = UINT64_MAX, max = 0;
	uint32_t largest_count = 0;

	for (size_t i = 0; i < span.count; i++) {
		min = MIN(min, entries[i].prefix);
		max = MAX(max, entries[i].prefix);
	}
	if (min == max)
		return false;
	const int bits = MIN(MAX_BITS, 64 - __builtin_clzll(span.count));
	const int shift = MAX(0, 64 - __builtin_clzll(max - min) - bits);
	const size_t count = ((max - min) >> shift) + 1;

	/*
	 * Bucket b is counted in starts[b + 2]. The running sum leaves its
	 * start in starts[b + 1], which the scatter advances to the start of
	 * bucket b + 1.
	 */
	memset(starts, 0, (count + 2) * sizeof(*starts));
	for (size_t i = 0; i < span.count; i++)
		starts[((entries[i].prefix - min) >> shift) + 2]++;
	for (size_t b = 0; b < count; b++) {
		if (starts[b + 2] > largest_count) {
			largest_count = starts[b + 2];
			buckets->largest = b;
		}
		starts[b + 2] += starts[b + 1];
	}
	for (size_t i = 0; i < span.count; i++)
		span.spare[starts[((entries[i].prefix - min) >> shift) + 1]++] =
		    entries[i];
	memcpy(entries, span.spare, span.count * sizeof(*entries));
	buckets->span = span;
	buckets->count = count;
	return true;
}

static void sort_span(struct radix_span span, size_t threads);

/* Sorts the buckets that start in one thread's share, but not the largest. */
static void
sort_share(void *context, size_t part)
{
	const struct buckets *const buckets = context;
	const size_t others =
	    buckets->span.count - bucket(buckets, buckets->largest).count;
	const size_t share = others / buckets->threads + 1;

	for (size_t b = 0, passed = 0; b < buckets->count; b++) {
		const struct radix_span span = bucket(buckets, b);

		if (b == buckets->largest)
			continue;
		const bool mine = passed - part * share < share;

		passed += span.count;
		if (mine && span.count > MAX_INSERTION)
			sort_span(span, 1);
		else if (mine)
			insertion_sort(span.entries, span.count);
	}
}

/* Loops on the largest bucket and recurses on the rest, to bound the stack. */
static void
sort_span(struct radix_span span, size_t threads)
{
	struct buckets buckets;

	while (span.count > MAX_INSERTION) {
		if (span.count >= PROGRESS_RECORDS)
			progress_sorting();
		if (!split(span, &buckets)) {
			if (!load_prefixes(
				span.entries, span.count, span.depth += 8))
				return;
			continue;
		}
		span = bucket(&buckets, buckets.largest);
		buckets.threads = threads;
		if (buckets.span.count - span.count < MIN_PARALLEL)
			buckets.threads = 1;
		if (buckets.threads > 1)
			in_parallel(threads, sort_share, &buckets);
		else
			sort_share(&buckets, 0);
	}
	insertion_sort(span.entries, span.count);
}

void
radix_sort(struct sort_entry *entries, struct sort_entry *spare, size_t count,
    size_t threads)
{
	size_t sorted = 1;

	assert(count <= UINT32_MAX);
	while (sorted < count && !follows(entries[sorted - 1], entries[sorted]))
		sorted++;
	if (sorted < count)
		sort_span((struct radix_span){ entries, spare, count, 0 },
		    MIN(threads, MAX_PARALLEL_PARTS));
}
