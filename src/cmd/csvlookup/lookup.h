/* What csvlookup was asked for, and the parts that do it. */
#ifndef WEIR_CSVLOOKUP_LOOKUP_H
#define WEIR_CSVLOOKUP_LOOKUP_H

#include "csv/dialect/list.h"
#include "engine/sort/cell_key.h"
#include "query/rows/projection.h"

extern struct lookup_job {
	struct projection projection; /* of the streamed input */
	struct table table;           /* TABLE */
	struct list input_keys, table_keys;
	struct appended appended; /* TABLE's columns that are no key */
	const char *key_names;
	bool inner, unmatched_only, all_partners, ignore_case;
} job;

/* keys.c: the key columns, and a row's key. */
binder bind_keys;
void agree_on_types(void);

/* Reads the key columns into `room`. NULL means that the batch has trouble. */
const struct key_column *read_keys(
    struct buffer *room, const struct list *keys, struct batch *);

/* Appends nothing if the index'th live row lacks a number or a date. */
void add_key(
    struct buffer *, const struct key_column *, struct batch *, size_t index);

/* The first key cell that is not ASCII and is, or is not, UTF-8; else NONE. */
size_t find_non_ascii(
    const struct list *keys, struct batch *, size_t row, bool utf8);

/* One of TABLE's rows. Those of one key form a chain. */
struct partner {
	size_t start, len; /* of its cells, ready to be appended */
	size_t next, last, line;
};

/* load.c: TABLE in memory. */
extern struct loaded {
	struct keyset keys;
	struct partner *first, *later; /* the first are by key */
	struct buffer cells;
	bool has_utf8, has_non_utf8; /* some key is UTF-8; some key is not */
} loaded;

void load_table(void);

/* join.c: the input's rows with their partners. */
void join_input(void);

#endif
