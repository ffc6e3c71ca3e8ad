/* Tells a file's rows of data from its other rows. A map may call these. */
#ifndef WEIR_READ_CLASSIFY_H
#define WEIR_READ_CLASSIFY_H

#include "csv/read/table.h"

enum row_kind {
	ROW_GOOD,
	ROW_BLANK,
	ROW_HEADER,  /* a repeated header, as where files were joined */
	ROW_HEADING, /* a sep= line, or a repeated header's lower rows */
	ROW_END,     /* the row that --until stops at */
	ROW_BROKEN,  /* text follows a closing quote */
	ROW_RAGGED   /* too many or too few cells */
};

/*
 * *heading_left carries over from row to row, and must start at zero. It counts
 * the lower rows of a repeated header that are still to come.
 */
enum row_kind classify_row(
    const struct table *table, const struct row *row, size_t *heading_left);

/* Whether a row's first cell equals the header's, ignoring any BOM. */
bool starts_header(const struct table *table, struct text cell);

/* Whether a row's first cell is that of a sep= line. */
bool starts_separator_line(const struct table *table, struct text cell);

/* Whether a row ends the table, given its row_label. */
bool ends_table(const struct table *table, struct text label);

INLINE bool
may_end_early(const struct table_options *options)
{
	return options->until_blank || options->until.count > 0;
}

#endif
