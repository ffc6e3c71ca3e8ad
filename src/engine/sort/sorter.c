#include "engine/sort/sorter.h"
#include "lib/base/memory.h"
#include "lib/base/parallel.h"

#define ENTRY_COST (2 * sizeof(struct sort_entry))
#define MAX_RECORDS (UINT32_MAX / 2)
#define MIN_PRUNED 4096

void
sorter_init(struct sorter *sorter, size_t memory, size_t threads, size_t wanted)
{
	*sorter = (struct sorter){
		.memory = memory, .threads = threads, .wanted = wanted
	};
}

/* Doubles as any buffer does, but stops at the allowance. */
static void
make_room(struct sorter *sorter, size_t more)
{
	struct buffer *const records = &sorter->records;
	const size_t needed = records->len + more + 1;

	if (needed > records->capacity) {
		records->capacity =
		    MAX(needed, MIN(4 * needed, sorter->memory + PADDING));
		records->data =
		    reallocate(records->data, records->capacity + PADDING, 1);
	}
}

static void
sort_records(struct sorter *sorter)
{
	struct buffer *const records = &sorter->records;
	const size_t first = records->len / sizeof(struct sort_entry) + 1;

	make_room(
	    sorter, sizeof(struct sort_entry) + sorter->count * ENTRY_COST);
	struct sort_entry *const all = buffer_items(records);
	const char *record = records->data;

	sorter->entries = all + first;
	for (size_t i = 0; i < sorter->count;
	     i++, record += record_size(record))
		sorter->entries[i] =
		    (struct sort_entry){ key_prefix(record_key(record), 0),
			    record };
	radix_sort(sorter->entries, sorter->entries + sorter->count,
	    sorter->count, sorter->threads);
	sorter->next = 0;
	if (sorter->wanted > 0)
		sorter->count = MIN(sorter->count, sorter->wanted);
}

INLINE const char *
take_sorted(struct sorter *sorter)
{
	if (sorter->next + PREFETCH_AHEAD < sorter->count) {
		const char *const soon =
		    sorter->entries[sorter->next + PREFETCH_AHEAD].record;
		const char *const sooner =
		    sorter->entries[sorter->next + PREFETCH_AHEAD / 2].record;

		/* The head comes first, and says how much more there is. */
		__builtin_prefetch(soon);
		__builtin_prefetch(soon + 48);
		for (size_t at = 64; at < MIN(record_size(sooner), 512);
		     at += 64)
			__builtin_prefetch(sooner + at + 48);
	}
	return sorter->entries[sorter->next++].record;
}

static void
spill(struct sorter *sorter)
{
	sort_records(sorter);
	while (sorter->next < sorter->count)
		runs_write(&sorter->runs, take_sorted(sorter));
	runs_end_run(&sorter->runs);
	sorter->records.len = sorter->count = 0;
}

/* Keeps the wanted records alone, and notes what a newcomer must beat. */
static void
prune(struct sorter *sorter)
{
	struct buffer kept = { 0 };

	sort_records(sorter);
	for (size_t i = 0; i < sorter->count; i++)
		buffer_add_bytes(&kept, sorter->entries[i].record,
		    record_size(sorter->entries[i].record));
	sorter->cutoff.len = 0;
	buffer_add(&sorter->cutoff,
	    record_key(sorter->entries[sorter->count - 1].record));
	sorter->records.len = 0;
	buffer_add(&sorter->records, buffer_text(&kept));
	buffer_free(&kept);
}

static bool
is_due_for_pruning(const struct sorter *sorter)
{
	return sorter->wanted > 0 && sorter->count / 2 >= sorter->wanted &&
	    (sorter->count >= MIN_PRUNED || sorter->records.len >= 1 << 20) &&
	    sorter->records.len <= sorter->memory / 2;
}

void
sorter_add(struct sorter *sorter, struct text records)
{
	assert(!in_map);
	for (size_t size; records.len > 0;
	     records = text_after(records, size)) {
		size = record_size(records.data);
		if (sorter->cutoff.len > 0 &&
		    key_compare(record_key(records.data),
			buffer_text(&sorter->cutoff)) >= 0)
			continue;
		if (sorter->count > 0 &&
		    (sorter->records.len + size +
				(sorter->count + 1) * ENTRY_COST >
			    sorter->memory ||
			sorter->count == MAX_RECORDS))
			spill(sorter);
		make_room(sorter, size);
		buffer_add_padded(&sorter->records, text_head(records, size));
		sorter->count++;
		if (is_due_for_pruning(sorter))
			prune(sorter);
	}
}

/* The last run never goes to disk: it is merged from where it lies. */
const char *
sorter_next(struct sorter *sorter)
{
	if (!sorter->finished) {
		sorter->finished = true;
		sort_records(sorter);
		if (sorter->runs.count > 0)
			runs_start_merge(&sorter->runs);
	}
	if (sorter->wanted > 0 && sorter->given++ >= sorter->wanted)
		return NULL;
	if (sorter->from_disk)
		runs_pop(&sorter->runs);
	const char *const spilled = runs_peek(&sorter->runs);

	sorter->from_disk = spilled != NULL &&
	    (sorter->next == sorter->count ||
		key_compare(record_key(spilled),
		    record_key(sorter->entries[sorter->next].record)) <= 0);
	if (sorter->from_disk)
		return spilled;
	return sorter->next < sorter->count ? take_sorted(sorter) : NULL;
}

void
sorter_free(struct sorter *sorter)
{
	buffer_free(&sorter->records);
	buffer_free(&sorter->cutoff);
	runs_free(&sorter->runs);
}
