/* An external merge sort, whose runs are sorted by radix_sort. */

#include <stdlib.h>

#include "engine/output/progress.h"
#include "engine/sort/sorter.h"
#include "lib/base/memory.h"
#include "lib/base/parallel.h"

/* Each record needs an entry, and a spare entry for radix_sort. */
#define ENTRY_COST (2 * sizeof(struct sort_entry))
#define MAX_RECORDS (UINT32_MAX / 2)
#define MIN_PRUNED 4096

void
sorter_init(struct sorter *s, size_t memory, size_t threads, size_t wanted)
{
	*s = (struct sorter){
		.memory = memory, .threads = threads, .wanted = wanted
	};
}

/* Grows the buffer fourfold, but past the memory limit only as needed. */
static void
make_room(struct sorter *s, size_t more)
{
	struct buffer *const records = &s->records;
	const size_t needed = records->len + more + 1;

	if (needed > records->capacity) {
		records->capacity =
		    MAX(needed, MIN(4 * needed, s->memory + PADDING));
		records->data =
		    reallocate(records->data, records->capacity + PADDING, 1);
	}
}

/* Takes sorted records one by one, and says whether each is among the first. */
static bool
is_wanted(struct sorter *s, const char *record)
{
	const size_t group =
	    s->grouped ? load32(record_payload(record).data) : 0;

	ENLARGE(s->taken, s->group_capacity, group + 1);
	return s->taken[group]++ < s->wanted;
}

static void
drop_unwanted(struct sorter *s)
{
	size_t kept = 0;

	for (size_t i = 0; i < s->count && (s->grouped || kept < s->wanted);
	     i++)
		if (is_wanted(s, s->entries[i].record))
			s->entries[kept++] = s->entries[i];
	if ((s->count = kept) > 0)
		memset(s->taken, 0, s->group_capacity * sizeof(*s->taken));
}

/* Builds and sorts the entries, and drops any beyond the wanted number. */
static void
sort_records(struct sorter *s)
{
	struct buffer *const records = &s->records;
	const size_t first = records->len / sizeof(struct sort_entry) + 1;

	make_room(s, sizeof(struct sort_entry) + s->count * ENTRY_COST);
	struct sort_entry *const all = buffer_items(records);
	const char *record = records->data;

	s->entries = all + first;
	for (size_t i = 0; i < s->count; i++, record += record_size(record))
		s->entries[i] =
		    (struct sort_entry){ key_prefix(record_key(record), 0),
			    record };
	radix_sort(s->entries, s->entries + s->count, s->count, s->threads);
	s->next = 0;
	if (s->wanted > 0)
		drop_unwanted(s);
}

INLINE const char *
take_sorted(struct sorter *s)
{
	if (s->next % PROGRESS_RECORDS == PROGRESS_RECORDS - 1)
		progress_sorting();
	if (s->next + PREFETCH_AHEAD < s->count) {
		const char *const soon =
		    s->entries[s->next + PREFETCH_AHEAD].record;
		const char *const sooner =
		    s->entries[s->next + PREFETCH_AHEAD / 2].record;

		/*
		 * Fetch a record's length first, and the rest once it is known.
		 */
		__builtin_prefetch(soon);
		__builtin_prefetch(soon + 48);
		for (size_t at = 64; at < MIN(record_size(sooner), 512);
		     at += 64)
			__builtin_prefetch(sooner + at + 48);
	}
	return s->entries[s->next++].record;
}

static void
spill(struct sorter *s)
{
	sort_records(s);
	while (s->next < s->count)
		runs_write(&s->runs, take_sorted(s));
	runs_end_run(&s->runs);
	s->records.len = s->count = 0;
}

/*
 * Discards all but the wanted records. Without groups, the last is the cutoff.
 */
static void
prune(struct sorter *s)
{
	struct buffer kept = { 0 };

	sort_records(s);
	for (size_t i = 0; i < s->count; i++)
		buffer_add_bytes(&kept, s->entries[i].record,
		    record_size(s->entries[i].record));
	s->cutoff.len = 0;
	if (!s->grouped)
		buffer_add(
		    &s->cutoff, record_key(s->entries[s->count - 1].record));
	s->pruned_count = s->count;
	s->records.len = 0;
	buffer_add(&s->records, buffer_text(&kept));
	buffer_free(&kept);
}

static bool
is_due_for_pruning(const struct sorter *s)
{
	return s->wanted > 0 &&
	    s->count / 2 >= MAX(s->wanted, s->pruned_count) &&
	    (s->count >= MIN_PRUNED || s->records.len >= 1 << 20) &&
	    s->records.len <= s->memory / 2;
}

INLINE bool
is_full(const struct sorter *s, size_t more)
{
	return s->records.len + more + (s->count + 1) * ENTRY_COST >
	    s->memory ||
	    s->count == MAX_RECORDS;
}

void
sorter_add(struct sorter *s, struct text records)
{
	assert(!in_map && !s->finished);
	for (size_t size; records.len > 0;
	     records = text_after(records, size)) {
		size = record_size(records.data);
		if (s->cutoff.len > 0 &&
		    key_compare(
			record_key(records.data), buffer_text(&s->cutoff)) >= 0)
			continue;
		if (s->count > 0 && is_full(s, size))
			spill(s);
		make_room(s, size);
		buffer_add_padded(&s->records, text_head(records, size));
		s->count++;
		if (is_due_for_pruning(s))
			prune(s);
	}
}

/* The last run never goes to disk, but is merged from memory. */
static const char *
next_in_order(struct sorter *s)
{
	if (s->from_disk)
		runs_pop(&s->runs);
	const char *const spilled = runs_peek(&s->runs);

	s->from_disk = spilled != NULL &&
	    (s->next == s->count ||
		key_compare(record_key(spilled),
		    record_key(s->entries[s->next].record)) <= 0);
	if (s->from_disk)
		return spilled;
	return s->next < s->count ? take_sorted(s) : NULL;
}

const char *
sorter_next(struct sorter *s)
{
	const char *record;

	if (!s->finished) {
		s->finished = true;
		sort_records(s);
		if (s->runs.count > 0)
			runs_start_merge(&s->runs);
	}
	while ((record = next_in_order(s)) != NULL && s->wanted > 0 &&
	    !is_wanted(s, record))
		if (!s->grouped)
			return NULL;
	return record;
}

void
sorter_free(struct sorter *s)
{
	free(s->taken);
	buffer_free(&s->records);
	buffer_free(&s->cutoff);
	runs_free(&s->runs);
}
