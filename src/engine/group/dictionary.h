/*
 * A set of keys that many threads may search and add to at once. It is
 * partitioned by hash, with a lock for each partition. Entries never move and
 * are never freed.
 */
#ifndef WEIR_GROUP_DICTIONARY_H
#define WEIR_GROUP_DICTIONARY_H

#include <stdatomic.h>

#include "lib/base/keyset.h"

struct dictionary_entry {
	_Atomic uint32_t number; /* for the caller's use; 0 at first */
	uint32_t len;
	char key[]; /* padded */
};

struct key_query {
	struct text key; /* padded */
	uint32_t hash;   /* from keyset_hash */
	uint32_t tag;    /* for the caller's use */
	struct dictionary_entry *entry;
};

struct dictionary *dictionary_new(void);

/*
 * Sets each query's entry. A new key is copied in if `adding`, and otherwise
 * gets NULL. `spare` is working space for `count` items.
 */
void dictionary_search(struct dictionary *dictionary, struct key_query *queries,
    size_t count, bool adding, uint32_t *spare);

/* Frees the memory that only searches need. The entries stay. */
void dictionary_close(struct dictionary *dictionary);

INLINE struct text
entry_key(const struct dictionary_entry *entry)
{
	return (struct text){ entry->key, entry->len };
}

#endif
