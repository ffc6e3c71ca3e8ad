/*
 * A set of keys that threads search and add to together. It is partitioned by
 * hash, with a lock for each partition. An entry never moves.
 */
#ifndef WEIR_GROUP_DICTIONARY_H
#define WEIR_GROUP_DICTIONARY_H

#include <stdatomic.h>

#include "lib/base/keyset.h"

struct dictionary_entry {
	_Atomic uint32_t number; /* the user's; 0 at first */
	uint32_t len;
	char key[]; /* padded */
};

struct key_query {
	struct text key; /* padded */
	uint32_t hash;   /* from keyset_hash */
	uint32_t tag;    /* the user's */
	struct dictionary_entry *entry;
};

struct dictionary *dictionary_new(void);

/*
 * Sets each query's entry, which is NULL for a new key unless `adding`. `spare`
 * has room for as many numbers as there are queries.
 */
void dictionary_search(struct dictionary *, struct key_query *, size_t count,
    bool adding, uint32_t *spare);

INLINE struct text
entry_key(const struct dictionary_entry *entry)
{
	return (struct text){ entry->key, entry->len };
}

#endif
