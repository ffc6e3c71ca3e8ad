/* What a row of the open file is: data, or one of the things that are not. */
#ifndef WEIR_READ_CLASSIFY_H
#define WEIR_READ_CLASSIFY_H

#include "csv/read/table.h"

enum row_kind {
	ROW_GOOD,
	ROW_BLANK,
	ROW_HEADER,  /* again, as where files were joined */
	ROW_HEADING, /* what goes with that: a sep= line, or its lower rows */
	ROW_END,     /* by --until */
	ROW_BROKEN,
	ROW_RAGGED
};

/* `heading_left` starts at zero, and counts a repeated header's lower rows. */
enum row_kind classify_row(
    const struct table *, const struct row *, size_t *heading_left);

/* Whether a row's first cell is as the header's, BOM and all. */
bool starts_header(const struct table *, struct text first_cell);

/* Whether a row's first cell is that of a sep= line. */
bool starts_separator_line(const struct table *, struct text first_cell);

/* Whether a row with this first filled cell, trimmed, ends the table. */
bool ends_table(const struct table *, struct text label);

INLINE bool
may_end_early(const struct table_options *options)
{
	return options->until_blank || options->until.count > 0;
}

#endif
