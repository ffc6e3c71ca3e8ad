/* The group table: which group each row belongs to, and their names. */
#ifndef WEIR_GROUP_GROUPS_H
#define WEIR_GROUP_GROUPS_H

#include "csv/dialect/list.h"
#include "csv/read/batch.h"
#include "engine/group/dictionary.h"
#include "lib/base/record.h"
#include "lib/value/value.h"

#define NO_GROUP UINT32_MAX

/* What may follow a group column's name, for Tab; ends with NULL. */
extern const char *const group_suffixes[];
extern const struct list_syntax group_syntax;

/* How each name was first spelled, in whatever letter case. Zero it first. */
struct spellings {
	struct keyset folded;
	struct buffer bytes, ends;
};

/*
 * Returns the first spelling in column `index`, which is `name` if that is new.
 */
struct text first_spelling(
    struct spellings *spellings, size_t index, struct text name);

/* Whether a group column is neither cut into periods nor marked :text. */
INLINE bool
is_plain_name(const struct list_item *item)
{
	return !is_period(item->period) && item->suffixes == 0;
}

/*
 * Groups are numbered as their first rows are committed. With no columns there
 * is one, numbered 0.
 */
struct groups {
	bool ignore_case;
	bool closed; /* a new key gets NO_GROUP, and no commit */

	struct list columns;
	struct dictionary *dictionary;
	const struct dictionary_entry **entries; /* by group */
	size_t count, capacity;

	/* The first row of each group that the latest groups_commit added. */
	struct buffer new_rows; /* of uint32_t */

	struct spellings spellings; /* only if case is ignored */
};

/* What a map hands to its commit. Zeroed at first, and kept between blocks. */
struct group_scratch {
	uint32_t *ids; /* for each live row; whole only after groups_commit */
	struct buffer new_keys;

	struct date **dates; /* by column, where that is cut */
	struct memo *memo;
	size_t memo_rest; /* blocks until a useless memo is tried again */
	struct buffer raw_keys, raw_ends, keys, queries;
};

/* Rows whose key has no number yet. */
struct new_key {
	struct dictionary_entry *entry;
	uint32_t first, end; /* among the live rows */
};

void groups_init(struct groups *groups, bool ignore_case);

/*
 * Makes a view that finds the groups of `known` by other columns, such as
 * those of a second table. It adds no groups, and needs no groups_commit.
 */
void groups_init_view(struct groups *view, const struct groups *known,
    const struct list *columns);

bool groups_bind(struct groups *, struct header *, const char *list);

bool groups_map(const struct groups *, struct batch *, struct group_scratch *);
const uint32_t *groups_commit(
    struct groups *, struct batch *, struct group_scratch *);

/* The group with this padded key, which is made if need be. */
uint32_t groups_add(struct groups *, struct text key);

INLINE size_t
groups_count(const struct groups *groups)
{
	return groups->columns.count == 0 ? 1 : groups->count;
}

/*
 * A key is a record with a part for each column, the last without its length. A
 * part is a name in normal form, or the start of a period as a sort key.
 */
INLINE struct text
group_key(const struct groups *groups, uint32_t id)
{
	return entry_key(groups->entries[id]);
}

/* Removes the part of column `index`, which the key starts with. */
INLINE struct text
take_key_part(const struct groups *groups, struct text *key, size_t index)
{
	const struct text all = *key;

	if (index + 1 < groups->columns.count)
		return part_take(key);
	*key = text_after(all, all.len);
	return all;
}

void add_key_part(
    struct buffer *key, const struct groups *, size_t index, struct text part);

/* A part as a name, or as a period if it is one. */
struct value group_name(const struct groups *, size_t index, struct text part);

/* All its names, for a message, until the next call. */
const char *group_shown(const struct groups *, uint32_t id);

/* The order in which groups come out. */

struct group_order {
	size_t first_column; /* those before it have no say */
	char mark;           /* the decimal mark to try first */
	size_t threads;
};

/* By value in a column whose names are all numbers, and else by code point. */
void groups_sort(
    const struct groups *, uint32_t *ids, size_t count, struct group_order);

/* By code point alone, column by column. */
int groups_compare(const struct groups *, uint32_t, uint32_t);

#endif
