/* Tells titles and comments from a header by their looks alone. */
#ifndef WEIR_DIALECT_TITLES_H
#define WEIR_DIALECT_TITLES_H

#include "csv/parse/options.h"
#include "csv/parse/peek.h"

/* How far down a header is looked for, in rows that are not blank. */
#define SEARCHED_ROWS 50

/* How many are numbers or dates, as the names in a header seldom are. */
size_t count_values(const struct text *cells, size_t count);
size_t row_values(const struct row *);

INLINE bool
row_is_comment(const struct row *row)
{
	return !row->starts_quoted && text_starts(row_cell(row, 0), "#");
}

/* A file's opening rows, under any of some separators. */
struct opening {
	struct source *source;
	const struct table_options *options;
	const char *separators;
	struct file_position start;
};

/*
 * Whether the opening starts with rows that cannot be the header, and one that
 * can be follows them. On a pipe, it reads no further than a table could be.
 */
bool find_header_below(const struct opening *, struct file_position *);

/* Whether rows above a line of the opening look like a table of their own. */
bool has_data_above(const struct opening *, size_t line);

#endif
