/*
 * Column lists, such as id,2-5,price_*,day=time:month. Each word is a name, a
 * position, a range or a glob. Where the tool's syntax allows, a word may also
 * have NEW= before it and :SUFFIX or :PERIOD after it.
 *
 * These functions are for binders. They mark the columns that they add as used,
 * and those that take a header fail by returning header_complain(...).
 */
#ifndef WEIR_DIALECT_LIST_H
#define WEIR_DIALECT_LIST_H

#include "csv/dialect/header.h"
#include "lib/date/period.h"

struct list_syntax {
	bool renames;                /* an item may start with NEW= */
	const char *const *suffixes; /* ends with NULL; may be NULL */
	bool cuts;                   /* an item may end in one :PERIOD */
};

struct list_item {
	size_t column;
	struct text name;  /* the NEW of NEW=OLD, else the header's */
	unsigned suffixes; /* bit i: it has the syntax's suffix i */
	struct period period;
};

/* A zeroed list is an empty one. */
struct list {
	struct list_item *items;
	size_t count, capacity;
	bool plural;         /* as written, it could name several columns */
	struct parser words; /* holds the text of any NEW names */

	/* By column, an index into `items`, for list_has on long lists. */
	size_t *places, places_capacity;
};

/* Splits a list at commas into parser->row; false if it is badly quoted. */
bool split_list(struct parser *parser, const char *list);

/*
 * Replaces the list's items with those of `text`, or with none if `text` is
 * NULL. A NULL syntax allows no NEW=, :SUFFIX or :PERIOD.
 */
bool list_bind(struct list *list, struct header *header, const char *text,
    const struct list_syntax *syntax);

/* These append the columns of one word, and one column by number. */
bool list_add_word(struct list *list, struct header *header, struct text word,
    const struct list_syntax *syntax);
void list_add(struct list *list, struct header *header, size_t column);

/*
 * These serve a tool that was not told its columns. list_add_unused appends the
 * first column that is not yet used, which must exist.
 */
size_t count_unused(const struct header *header);
void list_add_unused(struct list *list, struct header *header);

/*
 * Gives an unused column to each list that is empty. Fails, naming `options`,
 * unless exactly that many columns are unused.
 */
bool list_complete_pair(struct list *first, struct list *second,
    struct header *header, const char *options);

/* As list_bind, but fails, naming `option`, if there are several columns. */
bool list_bind_one(struct list *list, struct header *header, const char *text,
    const char *option);

bool list_has(const struct list *list, size_t column);

#endif
