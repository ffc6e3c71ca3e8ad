/*
 * The group table, which gives each row the id of its group.
 *
 * Rows are grouped in two steps. groups_map runs in the map, and finds the
 * groups that already have ids. groups_commit numbers the new groups in input
 * order, so that ids do not depend on the threads. Only the commit, or the main
 * thread outside a run, may change the table.
 */
#ifndef WEIR_GROUP_GROUPS_H
#define WEIR_GROUP_GROUPS_H

#include "csv/dialect/list.h"
#include "csv/read/batch.h"
#include "engine/group/dictionary.h"
#include "lib/base/record.h"
#include "lib/value/value.h"

#define NO_GROUP UINT32_MAX

/* The suffixes of a group column, for Tab completion. NULL ends the list. */
extern const char *const group_suffixes[];
extern const struct list_syntax group_syntax;

/* The first spelling of each name, ignoring letter case. Zero it first. */
struct spellings {
	struct keyset folded;      /* a column index, then a case-folded name */
	struct buffer bytes, ends; /* the spellings, by id in `folded` */
};

/*
 * Returns the first spelling of `name` in group column `index`, recording
 * `name` if it is new. The result lasts until the next call. Not thread-safe.
 */
struct text first_spelling(
    struct spellings *spellings, size_t index, struct text name);

/* The bit for :num in a group column's `suffixes`. */
#define GROUP_AS_NUMBER 2U

/* Whether a group column is marked :num, so that 1 and 1.0 are one group. */
INLINE bool
is_numeric_name(const struct list_item *item)
{
	return !is_period(item->period) &&
	    (item->suffixes & GROUP_AS_NUMBER) != 0;
}

/* Whether a group column is neither cut into periods nor has a suffix. */
INLINE bool
is_plain_name(const struct list_item *item)
{
	return !is_period(item->period) && item->suffixes == 0;
}

/* Ids count from 0. With no group columns, every row is in group 0. */
struct groups {
	bool ignore_case;
	bool closed; /* this is a view; see groups_init_view */

	struct list columns;
	struct dictionary *dictionary;
	const struct dictionary_entry **entries; /* by id */
	size_t count, capacity;

	/* The first row of each group that the latest groups_commit added. */
	struct buffer new_rows; /* of uint32_t */

	struct spellings spellings; /* only if case is ignored */
};

/* What a map hands to its commit. Zeroed at first, and kept between blocks. */
struct group_scratch {
	uint32_t *ids; /* by selected row; NO_GROUP until a new key's commit */
	struct buffer new_keys; /* of struct new_key */

	/* Private to groups_map. */
	struct date **dates; /* by group column; NULL unless it has a period */
	struct memo *memo;   /* from raw keys to ids */
	size_t memo_file;    /* another file may spell numbers in another way */
	size_t memo_pause;   /* maps until a useless memo is tried again */
	struct buffer raw_keys, raw_ends, keys, queries;
};

/* Consecutive rows whose key had no id when they were mapped. */
struct new_key {
	struct dictionary_entry *entry;
	uint32_t first, end; /* indexes into the selected rows */
};

void groups_init(struct groups *groups, bool ignore_case);

/*
 * Makes a view that finds the groups of `known` by other columns, such as those
 * of a second table. A view gives NO_GROUP for an unknown key, and takes no
 * groups_commit.
 */
void groups_init_view(struct groups *view, const struct groups *known,
    const struct list *columns);

/* Binds a list such as "shop,day:month". False if the header does not fit. */
bool groups_bind(
    struct groups *groups, struct header *header, const char *list);

/* Fills g->ids for the known groups. Returns false after a cell error. */
bool groups_map(
    const struct groups *groups, struct batch *batch, struct group_scratch *g);

/* Adds the new groups. Returns g->ids, which lasts until the next map. */
const uint32_t *groups_commit(
    struct groups *groups, struct batch *batch, struct group_scratch *g);

/* Whether a padded key is a group's. */
bool groups_have(const struct groups *groups, struct text key);

/* Returns the id for a padded key, adding the group if it is new. */
uint32_t groups_add(struct groups *groups, struct text key);

INLINE size_t
groups_count(const struct groups *groups)
{
	return groups->columns.count == 0 ? 1 : groups->count;
}

/*
 * A key is a record with a part for each column, the last without its length. A
 * part is a name in normal form, or the start of a period as a sort key. A
 * missing date is an empty part. Keys are padded, and last as long as the tool.
 */
INLINE struct text
group_key(const struct groups *groups, uint32_t id)
{
	return entry_key(groups->entries[id]);
}

/* Removes and returns the first part of *key, which is for column `index`. */
INLINE struct text
take_key_part(const struct groups *groups, struct text *key, size_t index)
{
	const struct text all = *key;

	if (index + 1 < groups->columns.count)
		return part_take(key);
	*key = text_after(all, all.len);
	return all;
}

/* Returns the part of a group's key that is for column `index`. */
INLINE struct text
group_key_part(const struct groups *groups, uint32_t id, size_t index)
{
	struct text key = group_key(groups, id);

	for (size_t i = 0; i < index; i++)
		take_key_part(groups, &key, i);
	return take_key_part(groups, &key, index);
}

/* Appends the part for column `index`. Parts must be added in order. */
void add_key_part(struct buffer *key, const struct groups *groups, size_t index,
    struct text part);

/* Converts a key's part to a date if it is a period, and otherwise to text. */
struct value group_name(
    const struct groups *groups, size_t index, struct text part);

/* Quotes a group's first few names for a message, in a static buffer. */
const char *group_label(
    const struct groups *groups, uint32_t id, bool with_periods);

struct group_order {
	size_t first_column; /* earlier columns are ignored */
	const struct table_options *options;
	size_t threads;
};

/*
 * Sorts `ids` for output. A column whose names are all numbers sorts by value,
 * one of dates or periods by time, and any other column by code point.
 */
void groups_sort(const struct groups *groups, uint32_t *ids, size_t count,
    struct group_order order);

/*
 * Returns how the names in group column `index` sort as dates: CONVENTION_DMY
 * or CONVENTION_MDY. Returns CONVENTION_NONE if they are not all dates, and
 * CONVENTION_AMBIGUOUS if they are but their order depends on the convention.
 */
enum convention groups_date_order(const struct groups *groups, size_t index,
    const struct table_options *options);

/* Compares two groups' keys bytewise, part by part, with strcmp's result. */
int groups_compare(const struct groups *groups, uint32_t a, uint32_t b);

#endif
