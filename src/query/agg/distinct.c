/*
 * Counts each group's different texts. All the groups share one dictionary,
 * whose keys are a group's id and a text. The map searches it for the rows
 * whose group is known, and the commit for the others. A map may see rows that
 * are later skipped, so a key counts only once the commit has marked it.
 */

#include "engine/group/groups.h"
#include "query/agg/library.h"

#define AT_ONCE 2048

/*
 * Sets entries[i] for each row that has a text and a group, but no entry yet.
 */
static void
find_entries(struct dictionary *seen, const struct step_input *in,
    struct dictionary_entry **entries)
{
	const struct text *const texts = vector_texts(in->vectors[0]);
	struct key_query queries[AT_ONCE];
	uint32_t spare[AT_ONCE];
	struct buffer keys = { 0 };

	for (uint32_t i = 0; i < in->count;) {
		size_t count = 0;

		for (keys.len = 0; i < in->count && count < AT_ONCE; i++) {
			if (entries[i] != NULL || texts[i].len == 0 ||
			    in->ids[i] == NO_GROUP)
				continue;
			buffer_add_bytes(&keys, &in->ids[i], sizeof(*in->ids));
			buffer_add_padded(&keys, texts[i]);
			queries[count++] = (struct key_query){
				{ NULL, sizeof(*in->ids) + texts[i].len }, 0, i
			};
		}
		for (size_t q = 0, at = 0; q < count;
		     at += queries[q++].key.len) {
			queries[q].key.data = keys.data + at;
			queries[q].hash = keyset_hash(queries[q].key);
		}
		dictionary_search(seen, queries, count, true, spare);
		for (size_t q = 0; q < count; q++)
			entries[queries[q].tag] = queries[q].entry;
	}
	buffer_free(&keys);
}

static void
prepare(
    const struct accumulator_instance *instance, const struct step_input *in)
{
	struct dictionary_entry **const entries = buffer_array(
	    in->prepared, in->count, sizeof(struct dictionary_entry *));

	for (size_t i = 0; i < in->count; i++)
		entries[i] = NULL;
	find_entries(instance->shared, in, entries);
}

static void
count_new(struct accumulator_instance *instance, const struct step_input *in)
{
	struct dictionary_entry **const entries = buffer_items(in->prepared);
	uint64_t *const counts = instance->states;

	find_entries(instance->shared, in, entries);
	for (size_t i = 0; i < in->count; i++) {
		__builtin_prefetch(
		    entries[MIN(i + PREFETCH_AHEAD, in->count - 1)]);
		if (entries[i] != NULL &&
		    atomic_load_explicit(
			&entries[i]->number, memory_order_relaxed) == 0) {
			atomic_store_explicit(
			    &entries[i]->number, 1, memory_order_relaxed);
			counts[in->ids[i]]++;
		}
	}
}

static void *
new_set(void)
{
	return dictionary_new();
}

static const struct accumulator distinct = { { TYPE_TEXT }, sizeof(uint64_t),
	count_new, .prepare = prepare, .new_shared = new_set };

static struct value
final_count(const struct final_input *in)
{
	const uint64_t *const count = in->states[0];

	return value_of_count(*count);
}

const struct aggregate count_distinct_aggregate = { { &distinct }, TYPE_NUMBER,
	final_count };
