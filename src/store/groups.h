/* The group table: which group each row belongs to, and the groups in order. */
#ifndef WEIR_STORE_GROUPS_H
#define WEIR_STORE_GROUPS_H

#include "table/batch.h"
#include "table/list.h"
#include "value/date.h"

/* What may follow a date column's name; ends with NULL. */
extern const char *const period_names[];

/* With no columns there is one group, numbered 0. */
struct groups {
	struct list columns;
	struct keyset keys;
	struct buffer name;
	bool warned;
};

/* What a map hands to its commit. Zeroed at first, and kept between blocks. */
struct grouping {
	uint32_t *ids; /* for each live row; whole only after groups_commit */
	struct memo *memo;
	struct date **dates;
	struct buffer misses, keys, quick;
};

bool groups_bind(struct groups *, struct header *, const char *list);

bool groups_map(const struct groups *, struct batch *, struct grouping *);
const uint32_t *groups_commit(
    struct groups *, struct batch *, struct grouping *);

INLINE size_t
groups_count(const struct groups *groups)
{
	return groups->columns.count == 0 ? 1 : groups->keys.count;
}

/* For a walk through a sorted order: asks for the names that come soon. */
INLINE void
groups_prefetch(const struct groups *groups, const uint32_t *order, size_t rank)
{
	if (rank + 2 * PREFETCH_AHEAD < groups->keys.count) {
		__builtin_prefetch(
		    &groups->keys.ends[order[rank + 2 * PREFETCH_AHEAD]]);
		__builtin_prefetch(
		    keyset_key(&groups->keys, order[rank + PREFETCH_AHEAD])
			.data);
	}
}

/* A group's name in one of the columns, until the next call. */
struct text group_name(struct groups *, uint32_t id, size_t index);

/* All its names, for a message, until the next call. */
const char *group_shown(struct groups *, uint32_t id);

/* By code point, column by column. */
int groups_compare(const struct groups *, uint32_t, uint32_t);

/* Every id, in the order of output. The caller owns the array. */
uint32_t *groups_sorted(const struct groups *);

#endif
