/* What csvlookup's files share. */
#ifndef WEIR_CSVLOOKUP_LOOKUP_H
#define WEIR_CSVLOOKUP_LOOKUP_H

#include "cmd/csvlookup/store.h"
#include "csv/dialect/list.h"
#include "engine/sort/cell_key.h"
#include "lib/date/duration.h"
#include "query/rows/projection.h"
#include "query/series/times.h"

/* The columns of one of the two tables that -k and --asof name. */
struct side {
	struct list keys;
	struct time_order time; /* it has no columns without --asof */
};

extern struct lookup_job {
	struct projection projection; /* of the streamed input */
	struct table table;           /* TABLE */
	struct side input_side, table_side;
	struct appended appended; /* TABLE's other columns */
	const char *key_names, *time_names;
	bool *untyped;          /* by key: -k gave it no type */
	struct duration within; /* its count is -1 if it was not given */
	bool inner, outer, unmatched_only, all_partners, ignore_case;

	/* TABLE in memory. It does not change once load_table returns. */
	struct store store;
	bool has_utf8, has_non_utf8; /* among the keys that are not ASCII */
} job;

/* Whether several of TABLE's rows may have one key. */
INLINE bool
keys_may_repeat(void)
{
	return job.all_partners || job.time_names != NULL;
}

/*
 * The notes of a stored row, which it has if keys may repeat or under --outer.
 * Under --outer they go on with a part for each cell of -k and --asof.
 */
struct row_notes {
	struct instant time;
	size_t number; /* in TABLE, from 0 */
};

INLINE struct row_notes
notes_of(const char *row)
{
	struct row_notes notes;

	memcpy(&notes, stored_notes(row).data, sizeof(notes));
	return notes;
}

/*
 * keys.c. The binder's context is &job.input_side or &job.table_side. Maps may
 * call read_keys, add_key and find_non_ascii on any thread.
 */
binder bind_side;
void agree_on_types(void);

/* Whether -k or --asof names the column. */
bool is_matched_on(const struct side *side, size_t column);

/* Those columns by number, with the time last. Returns NONE past the end. */
size_t matched_column(const struct side *side, size_t index);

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

/* load.c */
void load_table(void);

/* chains.c, for keys that may repeat. A chain is the rows with one key. */
struct link {
	struct instant time;
	const char *row;
};

/* Some adjacent links. There are none if the two pointers are equal. */
struct links {
	const struct link *first, *end;
};

/* Indexes the store, and puts each chain in time order. */
void chains_build(void);

/* Returns the chain that starts with `row`, which store_find gave. */
struct links chain_of(const char *row);

/* Returns the links with the latest time that is not after `time`. */
struct links latest_links(struct links chain, struct instant time);

/* join.c. Under --outer, returns a flag for each stored row that was used. */
const bool *join_input(void);

/* outer.c */
void write_unused_rows(const bool *used);

#endif
