/* A table's column names, and finding a column by what the user called it. */
#ifndef WEIR_DIALECT_HEADER_H
#define WEIR_DIALECT_HEADER_H

#include "csv/parse/parser.h"
#include "lib/base/error.h"
#include "lib/base/keyset.h"
#include "lib/unicode/unicode.h"

/* Columns with equal names form a chain, in order. */
struct name_index {
	struct keyset names;
	size_t *first; /* by name */
	size_t *next;  /* by column */
};

struct header {
	size_t count;
	struct text *names;
	bool *used;                   /* every file must hold these */
	bool named;                   /* some column was found by its name */
	bool may_be_position;         /* such a name was also a position */
	bool has_file_column;         /* the last, which any header has */
	bool not_utf8;                /* it has bytes that are not UTF-8 */
	char complaint[MESSAGE_SIZE]; /* why a look-up failed */

	struct buffer bytes, scratch;
	struct name_index exact, loose;
};

/* Finds the columns that a tool needs, or complains and returns false. */
typedef bool binder(void *context, struct header *header);

/* Reuses a zeroed or used header. */
void header_set(struct header *, const struct row *);

/* Always false, so that a binder can return it. */
bool header_complain(struct header *, const char *, ...) PRINTF(2, 3);

/* The names, shortened for a message. It lasts until the next look-up. */
const char *header_listing(struct header *);

/* Whether the word stands by itself in the text. Both are in lower case. */
bool holds_word(struct text, struct text word);

/* Whether a column has this name; or this name or number. */
bool header_has_name(struct header *, struct text name);
bool header_knows(struct header *, struct text name);

/* Finds the one column with this name or number, and marks it used. */
bool header_find(struct header *, struct text name, size_t *column);
void header_use_all(struct header *);

/* Adds a name to the set, with _2, _3 and so on until it is new. */
struct text add_unique_name(
    struct keyset *taken, struct text name, enum normal_form);

/* Finds where each used column of the first file's header is in a later one. */
bool header_match(struct header *later, struct header *first, size_t *fields);

#endif
