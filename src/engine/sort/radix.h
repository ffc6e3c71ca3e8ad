/* A stable sort of records in memory, by the bytes of their keys. */
#ifndef WEIR_SORT_RADIX_H
#define WEIR_SORT_RADIX_H

#include "engine/sort/sort_record.h"

struct sort_entry {
	uint64_t prefix; /* key_prefix(key, 0); the sort may overwrite it */
	const char *record;
};

/*
 * `spare` is working space for `count` entries. Keys must be padded, and no key
 * may be a proper prefix of another.
 */
void radix_sort(struct sort_entry *entries, struct sort_entry *spare,
    size_t count, size_t threads);

#endif
