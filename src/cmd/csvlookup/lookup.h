/* What csvlookup was asked for, and the parts that do it. */
#ifndef WEIR_CMD_CSVLOOKUP_LOOKUP_H
#define WEIR_CMD_CSVLOOKUP_LOOKUP_H

#include "run/rows.h"
#include "table/list.h"

/* The streamed input, or TABLE. */
struct side {
	struct table table;
	struct list keys;
};

extern struct job {
	struct side input, lookup;
	struct writer writer;
	size_t *appended, appended_count; /* TABLE's columns that are no key */
	const char *key_names;
	bool inner, unmatched_only, all_partners;
} job;

/* keys.c: the key columns, and a row's key. */
extern const char *const endings[];
binder bind_input, bind_lookup;
void agree_on_types(void);

/* Appends nothing for a row that lacks a number or a date, and so has no key.
 */
bool add_key(struct buffer *, const struct side *, struct batch *, size_t row);

/* The first key cell that is not ASCII and is, or is not, UTF-8; else NONE. */
size_t find_non_ascii(
    const struct side *, struct batch *, size_t row, bool utf8);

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
	bool beyond_ascii, foreign; /* some key is UTF-8; some key is not */
} loaded;

void load_table(void);

/* join.c: the input's rows with their partners. */
void join_input(void);

#endif
