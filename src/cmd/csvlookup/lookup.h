/*
 * What csvlookup's files share. Maps may call read_keys, add_key and
 * find_non_ascii on any thread.
 */
#ifndef WEIR_CSVLOOKUP_LOOKUP_H
#define WEIR_CSVLOOKUP_LOOKUP_H

#include "csv/dialect/list.h"
#include "engine/sort/cell_key.h"
#include "query/rows/projection.h"

extern struct lookup_job {
	struct projection projection; /* of the streamed input */
	struct table table;           /* TABLE */
	struct list input_keys, table_keys;
	struct appended appended; /* TABLE's columns other than the keys */
	const char *key_names;
	bool *untyped; /* by key: -k gave it no type */
	bool inner, unmatched_only, all_partners, ignore_case;
} job;

/* keys.c. The binder's context is &job.input_keys or &job.table_keys. */
binder bind_keys;
void agree_on_types(void);

/* Reads the key columns into `room`. Returns NULL after a cell error. */
const struct key_column *read_keys(
    struct buffer *room, const struct list *keys, struct batch *batch);

/*
 * Appends the key of selected row `index`. If a number or a date is missing,
 * it appends nothing, and the row matches no other. An empty text does match.
 */
void add_key(struct buffer *out, const struct key_column *columns,
    struct batch *batch, size_t index);

/*
 * Returns the first key column whose cell is not ASCII, and is valid UTF-8 or
 * not as `utf8` says. Returns NONE if there is no such column.
 */
size_t find_non_ascii(
    const struct list *keys, struct batch *batch, size_t row, bool utf8);

/* One of TABLE's rows. Under --all, the rows with one key form a chain. */
struct partner {
	size_t start, len; /* its formatted cells, in loaded.cells */
	size_t next;       /* an index into loaded.later, or NONE */
	size_t last;       /* likewise, but set only in the head of a chain */
	size_t line;
};

/* load.c: TABLE in memory. It does not change once load_table returns. */
extern struct loaded {
	struct keyset keys;
	struct partner *first; /* the head of each chain, by key id */
	struct partner *later;
	struct buffer cells;
	bool has_utf8, has_non_utf8; /* among the keys that are not ASCII */
} loaded;

void load_table(void);

/* join.c */
void join_input(void);

#endif
