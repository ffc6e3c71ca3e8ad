/*
 * Tells titles and comments from a header by their looks alone, for when no
 * column name can identify the header. No input is consumed.
 */
#ifndef WEIR_DIALECT_TITLES_H
#define WEIR_DIALECT_TITLES_H

#include "csv/parse/options.h"
#include "csv/parse/peek.h"

/* How far down a header is looked for, in rows that are not blank. */
#define SEARCHED_ROWS 50

/* These count the cells that are numbers or dates, which names seldom are. */
size_t count_values(const struct text *cells, size_t count);
size_t row_values(const struct row *row);

/* Counts the cells in runs such as 2019,2020,2021, which are column names. */
size_t count_year_names(const struct row *row);

INLINE bool
row_is_comment(const struct row *row)
{
	return !row->starts_quoted && text_starts(row_cell(row, 0), "#");
}

/* A file's rows from `start` on, which may have any of `separators`. */
struct opening {
	struct source *source;
	const struct table_options *options;
	const char *separators;
	struct file_position start;
};

/*
 * Returns true, and sets *pos, if the opening starts with rows that cannot be
 * the header and a likely header follows. On a pipe, it stops at the first rows
 * that could be a table, so as not to wait for input.
 */
bool find_header_below(
    const struct opening *opening, struct file_position *pos);

/* Whether the opening's rows above `line` look like a table of their own. */
bool has_data_above(const struct opening *opening, size_t line);

#endif
