/* A stable sort of records in memory, by the bytes of their keys. */
#ifndef WEIR_SORT_RADIX_H
#define WEIR_SORT_RADIX_H

#include "engine/sort/sort_record.h"

struct sort_entry {
	uint64_t prefix; /* the key's first eight bytes; the sort spoils it */
	const char *record;
};

/* `spare` has room for as many entries again. */
void radix_sort(struct sort_entry *, struct sort_entry *spare, size_t count,
    size_t threads);

#endif
