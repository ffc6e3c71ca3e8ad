/*
 * A table's column names, and finding a column by what the user called it.
 *
 * A name is matched exactly if possible, and otherwise loosely, in the form
 * SAME_NAME. Failing that, a number is a position counted from 1; @3 is always
 * a position. Columns are returned counted from 0.
 *
 * Even a look-up writes to the header, so a map may read only `count` and
 * `names`, and must call none of these functions.
 */
#ifndef WEIR_DIALECT_HEADER_H
#define WEIR_DIALECT_HEADER_H

#include "csv/parse/parser.h"
#include "lib/base/error.h"
#include "lib/base/keyset.h"
#include "lib/unicode/unicode.h"

/* Maps a name to its columns. Columns with equal names are chained in order. */
struct name_index {
	struct keyset names;
	size_t *first; /* by id in `names` */
	size_t *next;  /* by column; NONE ends a chain */
};

struct header {
	size_t count;
	struct text *names;
	bool *used;                   /* by column: every file must have it */
	bool named;                   /* some column was found by its name */
	bool may_be_position;         /* such a name is also a valid position */
	bool has_file_column;         /* the last column is --file-column */
	bool not_utf8;                /* some name is not valid UTF-8 */
	char complaint[MESSAGE_SIZE]; /* why a look-up failed */

	struct buffer bytes, scratch;
	struct name_index exact, loose;
};

/*
 * Finds the columns that a tool needs, or returns header_complain(...). It is
 * called for each row that might be the header, so it must be repeatable.
 */
typedef bool binder(void *context, struct header *header);

/* Copies the row's cells into a zeroed or used header, as its names. */
void header_set(struct header *header, const struct row *row);

/* Sets the complaint. Always returns false, for a binder to return. */
bool header_complain(struct header *header, const char *format, ...)
    PRINTF(2, 3);

/* Lists the first names, in a string that lasts until the next look-up. */
const char *header_listing(struct header *header);

/* Whether `name` holds `word` as a whole word. Both must be in lower case. */
bool holds_word(struct text name, struct text word);

/*
 * Returns the first column with this name, or NONE. It marks nothing as used.
 */
size_t header_column_named(struct header *header, struct text name);

/* Whether a column has this name. header_knows also accepts a position. */
bool header_has_name(struct header *header, struct text name);
bool header_knows(struct header *header, struct text name);

/*
 * Finds the column with this name or position, and marks it used. Complains and
 * returns false if no column matches, or more than one.
 */
bool header_find(struct header *header, struct text name, size_t *column);
void header_use_all(struct header *header);

/*
 * Adds `name` to the set, with a suffix such as _2 if the name is taken when
 * compared in `form`. Returns the name as added, in newly allocated memory.
 */
struct text add_unique_name(
    struct keyset *taken, struct text name, enum normal_form form);

/*
 * Gives such a suffix to each name that repeats, and leaves the others alone.
 */
void make_names_unique(struct text *names, size_t count, enum normal_form form);

/*
 * Stores the field in a later file of each column of the first, or NONE if that
 * file lacks it. Complains in `later` if a used column is absent or ambiguous.
 */
bool header_match(struct header *later, struct header *first, size_t *fields);

#endif
