/*
 * A block's rows as cells. Cells are raw slices of well-formed CSV, found
 * through one array of ends with a fixed stride.
 */
#ifndef WEIR_READ_BATCH_H
#define WEIR_READ_BATCH_H

#include "csv/read/table.h"
#include "lib/base/memo.h"
#include "lib/simd/simd.h"

/* Why a map gave up. At the block's turn, the row is looked into. */
enum cell_error_kind {
	CELL_BAD_NUMBER,   /* unreadable, as far as the convention is known */
	CELL_BAD_DATE,     /* likewise */
	CELL_NEW_EVIDENCE, /* new evidence on how to read 1.234 */
	CELL_NEEDS_TYPE,   /* the column's type is needed */
	CELL_NOT_A_VALUE,  /* neither a number nor a date */
	CELL_BAD_ROW,      /* `why` is "cause; remedy" for this and the next */
	CELL_FATAL
};

struct cell_error {
	enum cell_error_kind kind;
	size_t row, column;
	const char *why;
	unsigned seen;
};

/* Where a parsed row lay in its block. */
struct origin {
	size_t line, last_line, end;
};

/* How far the rows from this one on are from where they lay in the block. */
struct shift {
	size_t row, blank_lines;
	size_t bytes; /* added less removed, which may wrap around */
};

/* Rows that were written out again, and their cell ends. */
struct copy {
	struct buffer text, ends;
};

/* The end before the first cell, so that the cell starts at zero. */
#define BEFORE_START UINT32_MAX

struct batch {
	const struct table *table;
	const char *text;
	const uint32_t *ends; /* a cell starts one past the end before it */
	size_t stride, rows;
	struct scan scan;

	/* The rows that are still selected, in order. */
	uint32_t *selected;
	size_t count;
	size_t first, end; /* the range of rows that batch_select began with */

	struct cell_error error;
	bool defers; /* see batch_defer */
	struct buffer deferred;
	struct buffer out;

	size_t lines, blank_lines, repeated_headers;
	size_t first_line; /* known only at the block's turn */
	size_t first_row; /* in its file; before that turn, it may be too low */

	/* So many lines end before that offset. */
	struct {
		size_t offset, lines;
	} counted;

	/* Memory, kept from block to block. */
	bool parsed;
	struct cursor scanned; /* the rows, before any file column was added */
	struct buffer offsets, selection, origins, shifts, unescaped;
	struct copy repaired, labelled;
	struct buffer *arrays;
	size_t arrays_used, arrays_capacity;
	struct memo *days[CONVENTION_MDY + 1];
	bool has_short_years; /* a date could have been read year first */
	size_t short_year_column;
};

INLINE struct cursor
cursor_on_field(const struct batch *batch, size_t field)
{
	return (
	    struct cursor){ batch->text, batch->ends + field, batch->stride };
}

INLINE struct cursor
cursor_on(const struct batch *batch, size_t column)
{
	return cursor_on_field(batch, batch->table->fields[column]);
}

/* The whole row as it is written, less its line end. */
INLINE struct text
raw_row(const struct batch *batch, size_t row, size_t width)
{
	const uint32_t *const ends = batch->ends + row * batch->stride;
	const uint32_t start = ends[-1] + 1;

	return (struct text){ batch->text + start, ends[width - 1] - start };
}

/* All that lies from the first live row to the last. There must be one. */
INLINE struct text
selected_text(const struct batch *batch)
{
	const size_t width = batch->table->file_header->count;
	const struct text last =
	    raw_row(batch, batch->selected[batch->count - 1], width);

	return text_between(raw_row(batch, batch->selected[0], width).data,
	    last.data + last.len);
}

/*
 * A quick test: false only if no selected cell holds the byte. There must be a
 * row.
 */
INLINE bool
batch_may_hold(const struct batch *batch, char byte)
{
	const struct dialect dialect = batch->table->dialect;

	return byte == dialect.separator && dialect.split ?
	    batch->scan.special :
	    text_has(selected_text(batch), byte);
}

struct text unescape(struct batch *, struct text raw);

INLINE struct text
field_text(struct batch *batch, size_t row, size_t field)
{
	const struct text raw = raw_cell(cursor_on_field(batch, field), row);

	return batch->scan.special ? unescape(batch, raw) : unquoted(raw);
}

/* The cell's text, padded. It lasts until the next call. */
INLINE struct text
cell_text(struct batch *batch, size_t row, size_t column)
{
	return field_text(batch, row, batch->table->fields[column]);
}

/* Selects a range of rows afresh, and takes back the vectors and the output. */
void batch_select(struct batch *, size_t first, size_t end, bool skip_empty);
bool batch_row_is_empty(const struct batch *, size_t row);

/* Keeps the live rows whose byte, 0 or 1, is 1. The bytes must be a vector. */
void batch_keep(struct batch *, unsigned char *keep);

/* Looks up a column's live cells in a memo, and says whether it found all. */
INLINE bool
batch_lookup(const struct batch *batch, const struct memo *memo, size_t column,
    uint32_t *values)
{
	return batch->table->simd->lookup(memo, cursor_on(batch, column),
	    batch->selected, batch->count, values);
}

/* Room for an item for each live row, until the next batch_select. */
void *batch_array(struct batch *, size_t item_size);

/* Records why a map gives up. Always false, so that the map can return it. */
bool batch_fail(struct batch *, enum cell_error_kind, size_t row, size_t column,
    const char *why);

/*
 * The same for a trouble that settling may cure, unless the batch defers those:
 * then it lists it and returns true, for the map to go on as if the cell were
 * missing. What that map makes is thrown away.
 */
bool batch_defer(struct batch *, struct cell_error);

/* The lines on which a row starts and ends. */
size_t batch_line(struct batch *, size_t row);
size_t batch_last_line(struct batch *, size_t row);

void batch_add_shift(struct batch *, struct shift);

/* A row's first cell that is not blank, trimmed, and its place if any. */
struct text batch_label(struct batch *, size_t row, size_t *field);

/* Makes a zeroed or used row of the first `width` cells of one in the batch. */
void batch_copy_row(struct batch *, size_t row, size_t width, struct row *);

/* The offset in the block just past the byte that ended the row. */
size_t batch_row_end(const struct batch *, size_t row);

/* "FILE:LINE: column NAME: "CELL"", for a message at the block's turn. */
const char *batch_location(struct batch *, size_t row, size_t column);

/* The same, in a copy that lasts as long as the tool. */
const char *batch_keep_location(struct batch *batch, size_t row, size_t column);

#endif
