/* Numbering new groups in the commit, and naming groups. */

#include "engine/group/groups.h"
#include "lib/base/memory.h"
#include "lib/base/parallel.h"
#include "lib/unicode/unicode.h"
#include "lib/value/key.h"

#define MAX_GROUPS (UINT32_C(1) << 31)

#define SHOWN_COLUMNS 4

const char *const group_suffixes[] = { PERIOD_NAMES, "text", "num", NULL };

static const char *const types[] = { "text", "num", NULL };
const struct list_syntax group_syntax = { true, types, true };

void
groups_init(struct groups *groups, bool ignore_case)
{
	*groups = (struct groups){ .ignore_case = ignore_case,
		.dictionary = dictionary_new() };
}

void
groups_init_view(
    struct groups *view, const struct groups *known, const struct list *columns)
{
	*view = (struct groups){ .ignore_case = known->ignore_case,
		.closed = true,
		.columns = *columns,
		.dictionary = known->dictionary };
}

bool
groups_bind(struct groups *groups, struct header *header, const char *list)
{
	return list_bind(&groups->columns, header, list, &group_syntax);
}

void
add_key_part(struct buffer *key, const struct groups *groups, size_t index,
    struct text part)
{
	if (index + 1 < groups->columns.count)
		part_add(key, part);
	else
		buffer_add(key, part);
}

/* Makes a group of an entry, whose number becomes the id plus one. */
INLINE uint32_t
number_entry(struct groups *groups, struct dictionary_entry *entry)
{
	if (groups->count == MAX_GROUPS)
		die("more than %u groups; split the input", MAX_GROUPS);
	if (groups->count == groups->capacity)
		groups->entries =
		    enlarge_table(groups->entries, &groups->capacity,
			groups->count + 1, sizeof(struct dictionary_entry *));
	groups->entries[groups->count++] = entry;
	atomic_store_explicit(
	    &entry->number, (uint32_t)groups->count, memory_order_relaxed);
	return (uint32_t)groups->count - 1;
}

bool
groups_have(const struct groups *groups, struct text key)
{
	struct key_query query = { key, keyset_hash(key) };
	uint32_t spare;

	dictionary_search(groups->dictionary, &query, 1, false, &spare);
	return query.entry != NULL && query.entry->number != 0;
}

uint32_t
groups_add(struct groups *groups, struct text key)
{
	struct key_query query = { key, keyset_hash(key) };
	uint32_t spare;

	assert(!in_map);
	dictionary_search(groups->dictionary, &query, 1, true, &spare);
	if (query.entry->number == 0)
		return number_entry(groups, query.entry);
	return query.entry->number - 1;
}

struct text
first_spelling(struct spellings *spellings, size_t index, struct text name)
{
	static struct buffer folded;

	folded.len = 0;
	buffer_add_bytes(&folded, &index, sizeof(index));
	add_normal(&folded, name, SAME_LETTERS);
	const uint32_t known = spellings->folded.count;
	const uint32_t id = keyset_add(&spellings->folded, buffer_text(&folded),
	    keyset_hash(buffer_text(&folded)));

	if (id == known) {
		buffer_add(&spellings->bytes, name);
		buffer_add_bytes(
		    &spellings->ends, &spellings->bytes.len, sizeof(size_t));
	}
	const size_t *const ends = buffer_items(&spellings->ends);

	return text_after(text_head(buffer_text(&spellings->bytes), ends[id]),
	    id > 0 ? ends[id - 1] : 0);
}

/*
 * Under -i, rows are looked up by a case-folded key, but a group is shown as it
 * was first spelled. Adds the group under that spelling, and gives the folded
 * `entry` the same number.
 */
static uint32_t
add_respelled(struct groups *groups, struct dictionary_entry *entry,
    struct batch *batch, size_t row)
{
	static struct buffer key, name;
	struct text rest = entry_key(entry);

	key.len = 0;
	for (size_t i = 0; i < groups->columns.count; i++, name.len = 0) {
		const struct list_item *const item = &groups->columns.items[i];
		struct text part = take_key_part(groups, &rest, i);

		if (is_plain_name(item))
			part = first_spelling(&groups->spellings, i,
			    add_normal(&name,
				cell_text(batch, row, item->column),
				SAME_TEXT));
		add_key_part(&key, groups, i, part);
	}
	const uint32_t id = groups_add(groups, buffer_text(&key));

	entry->number = id + 1;
	return id;
}

static uint32_t
add_group(struct groups *groups, struct dictionary_entry *entry,
    struct batch *batch, uint32_t row)
{
	buffer_add_bytes(&groups->new_rows, &row, sizeof(row));
	return groups->ignore_case ? add_respelled(groups, entry, batch, row) :
				     number_entry(groups, entry);
}

const uint32_t *
groups_commit(
    struct groups *groups, struct batch *batch, struct group_scratch *g)
{
	const struct new_key *const new_keys = buffer_items(&g->new_keys);
	const size_t count = g->new_keys.len / sizeof(*new_keys);

	assert(!in_map && !groups->closed);
	groups->new_rows.len = 0;
	for (size_t n = 0; n < count; n++) {
		const struct new_key new_key = new_keys[n];
		/* An earlier row may have added the group since the map. */
		const uint32_t number = new_key.entry->number;
		const uint32_t id = number != 0 ?
		    number - 1 :
		    add_group(groups, new_key.entry, batch,
			batch->selected[new_key.first]);

		for (size_t i = new_key.first; i < new_key.end; i++)
			g->ids[i] = id;
	}
	return g->ids;
}

struct value
group_name(const struct groups *groups, size_t index, struct text part)
{
	const struct period period = groups->columns.items[index].period;

	return is_period(period) && part.len > 0 ?
	    value_of_date(period_at(key_signed(part.data), period)) :
	    value_of_text(part);
}

const char *
group_label(const struct groups *groups, uint32_t id, bool with_periods)
{
	static struct buffer shown, spelled;
	struct text key = group_key(groups, id);

	shown.len = 0;
	for (size_t i = 0; i < MIN(groups->columns.count, SHOWN_COLUMNS);
	     i++, spelled.len = 0) {
		const struct value name =
		    group_name(groups, i, take_key_part(groups, &key, i));

		if (!with_periods && is_period(groups->columns.items[i].period))
			continue;
		value_format(&spelled, &name, (struct notation){ NONE });
		buffer_printf(&shown, "%s\"%s\"", shown.len > 0 ? "," : "",
		    SHOW(buffer_text(&spelled)));
	}
	return buffer_string(&shown);
}
