/* Column lists: names, numbers, ranges and globs, with NEW= and :SUFFIX. */
#ifndef WEIR_DIALECT_LIST_H
#define WEIR_DIALECT_LIST_H

#include "csv/dialect/header.h"
#include "lib/date/period.h"

struct list_syntax {
	bool renames;
	const char *const *suffixes; /* ends with NULL; may be NULL */
	bool cuts;                   /* an item may end in one :PERIOD */
};

struct list_item {
	size_t column;
	struct text name;  /* the NEW of NEW=OLD, else the header's */
	unsigned suffixes; /* a bit for each of the syntax's */
	struct period period;
};

/* A zeroed list is an empty one. */
struct list {
	struct list_item *items;
	size_t count, capacity;
	bool plural; /* as written, it could name several columns */
	struct parser words;

	/* By column, where list_add put it. Only a long list has this. */
	size_t *places, places_capacity;
};

/* Splits at commas, with CSV's quoting; false if the quoting is wrong. */
bool split_list(struct parser *, const char *list);

/* Takes one :SUFFIX from the end, and returns its index or NONE. */
size_t take_suffix(struct text *, const char *const *suffixes);

/* Replaces the list's items. A NULL syntax allows neither extra. */
bool list_bind(struct list *, struct header *, const char *text,
    const struct list_syntax *);

/* These append: one word of a list, or a column that is known. */
bool list_add_word(
    struct list *, struct header *, struct text, const struct list_syntax *);
void list_add(struct list *, struct header *, size_t column);

/* For a tool that was not told its columns: those that nothing has named. */
size_t count_unused(const struct header *);
void list_add_unused(struct list *, struct header *);

/* Fills whichever of two lists is empty. The unused must just suffice. */
bool list_complete_pair(
    struct list *, struct list *, struct header *, const char *options);

/* A list that must come to one column. */
bool list_bind_one(
    struct list *, struct header *, const char *text, const char *option);

bool list_has(const struct list *, size_t column);

#endif
