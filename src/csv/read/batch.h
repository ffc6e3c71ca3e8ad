/*
 * A batch is a block's rows, split into cells. The cells are not copied out:
 * `text` is well-formed CSV, and `ends` holds the offset of the separator or
 * line end after each cell. For two rows of two cells:
 *
 *	offset   0  1  2  3  4  5  6  7  8  9
 *	text     a  ,  b  c \n  ,  "  d  " \n
 *	ends        1        4  5           9      stride = 2
 *
 * Field f of row r ends at ends[r * stride + f], and starts one byte past the
 * end before that. ends[-1] is BEFORE_START, so the first cell is no special
 * case. These raw cells keep their quotes; cell_text removes them. The stride
 * may exceed the number of fields, because the LF of a CRLF gets an end too.
 *
 * `text` is the block itself, or the batch's own copy if the rows had to be
 * parsed, repaired or given a file column. Either way, every cell is padded.
 *
 * A `row` argument is an index into the batch. A map works on the selected
 * rows, selected[0] to selected[count - 1], and item i of a vector belongs to
 * row selected[i]. One thread at a time has the batch, first for the map and
 * then for the commit. The batch and its memory are then reused for another
 * block.
 */
#ifndef WEIR_READ_BATCH_H
#define WEIR_READ_BATCH_H

#include "csv/read/table.h"
#include "lib/base/memo.h"
#include "lib/simd/simd.h"

/*
 * Why a map gave up at a cell. The commit then infers what the map lacked and
 * runs the map again, or else reports the row.
 */
enum cell_error_kind {
	CELL_BAD_NUMBER,   /* unreadable, or needs the decimal mark */
	CELL_BAD_DATE,     /* unreadable, or needs the date order */
	CELL_NEW_EVIDENCE, /* new evidence on how to read 1.234 */
	CELL_NEEDS_TYPE,   /* the column's type is needed */
	CELL_NOT_A_VALUE,  /* neither a number nor a date */
	CELL_BAD_ROW,      /* `why` is "cause; remedy" */
	CELL_FATAL         /* as CELL_BAD_ROW, but cannot be skipped */
};

struct cell_error {
	enum cell_error_kind kind;
	size_t row, column;
	const char *why;
	unsigned seen; /* for CELL_NEW_EVIDENCE: a SEEN_ bit */
};

/* A parsed row's lines, counted from first_line, and its end in the block. */
struct origin {
	size_t line, last_line, end;
};

/* How far a repair has moved the rows from `row` on. */
struct shift {
	size_t row, blank_lines;
	size_t bytes; /* added less removed, which may wrap around */
};

/* Rows that were rewritten as regular CSV, and their cell ends. */
struct copy {
	struct buffer text, ends;
};

/* The value of ends[-1]. Adding one gives zero, where the first cell starts. */
#define BEFORE_START UINT32_MAX

struct batch {
	const struct table *table;
	const char *text;
	const uint32_t *ends; /* see the top of this file */
	size_t stride, rows;
	struct scan scan;

	/* The rows that are still selected, in order. */
	uint32_t *selected;
	size_t count;
	size_t first, end; /* the range that was given to batch_select */

	struct cell_error error;
	bool defers; /* see batch_defer */
	struct buffer deferred;
	struct buffer out; /* what the map writes, for the commit to use */

	size_t lines, blank_lines, repeated_headers;
	size_t first_line; /* known only in the commit */
	size_t first_row;  /* in the file; in a map, it may be too low */

	/* A cache for batch_line: `lines` lines end before `offset`. */
	struct {
		size_t offset, lines;
	} counted;

	/* Mostly the reader's own. The memory is kept from block to block. */
	bool parsed;           /* filled by the parser, not the scanner */
	struct cursor scanned; /* the rows, before any file column was added */
	struct buffer offsets, selection, origins, shifts, unescaped;
	struct copy repaired, labelled; /* the latter has the file column */
	struct buffer *arrays;
	size_t arrays_used, arrays_capacity;
	struct memo *days[CONVENTION_MDY + 1]; /* parsed days, by date order */

	/*
	 * The map leaves these for the checks. batch_select clears the first
	 * two.
	 */
	struct suspect_cell {
		size_t row, column;
	} text_against_number; /* the row may be NONE */
	bool has_currency;     /* a number has a currency sign */
	bool has_short_years;  /* a date such as 21.04.30 may be year first */
	size_t short_year_column;
};

/* A cursor gives raw_cell the cells of one field, or of one column. */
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

/* Returns the first `width` cells of a row as written, with no line end. */
INLINE struct text
raw_row(const struct batch *batch, size_t row, size_t width)
{
	const uint32_t *const ends = batch->ends + row * batch->stride;
	const uint32_t start = ends[-1] + 1;

	return (struct text){ batch->text + start, ends[width - 1] - start };
}

/*
 * Returns the text from the first selected row to the last, including any rows
 * between them. At least one row must be selected.
 */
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
 * A quick test that is false only if no selected cell holds the byte. At least
 * one row must be selected.
 */
INLINE bool
batch_may_hold(const struct batch *batch, char byte)
{
	const struct dialect dialect = batch->table->dialect;

	return byte == dialect.separator && dialect.split ?
	    batch->scan.special :
	    text_has(selected_text(batch), byte);
}

/* Removes a raw cell's outer quotes, and undoubles those within. */
struct text unescape(struct batch *batch, struct text raw);

/*
 * Returns a cell's text without its quoting, padded. The text lasts until the
 * next call that unescapes a cell of this batch.
 */
INLINE struct text
field_text(struct batch *batch, size_t row, size_t field)
{
	const struct text raw = raw_cell(cursor_on_field(batch, field), row);

	return batch->scan.special ? unescape(batch, raw) : unquoted(raw);
}

/* As field_text, for a column. */
INLINE struct text
cell_text(struct batch *batch, size_t row, size_t column)
{
	return field_text(batch, row, batch->table->fields[column]);
}

/*
 * Selects the rows from `first` up to `end`, less those with only blank cells
 * if `skip_empty` is set and the table has several columns. It also empties
 * `out` and reclaims every batch_array.
 */
void batch_select(
    struct batch *batch, size_t first, size_t end, bool skip_empty);
bool batch_row_is_empty(const struct batch *batch, size_t row);

/* Deselects selected[i] where keep[i] is 0, not 1. `keep` is a batch_array. */
void batch_keep(struct batch *batch, unsigned char *keep);

/* Looks up a column's selected cells; false if any gives MEMO_MISS. */
INLINE bool
batch_lookup(const struct batch *batch, const struct memo *memo, size_t column,
    uint32_t *values)
{
	return batch->table->simd->lookup(memo, cursor_on(batch, column),
	    batch->selected, batch->count, values);
}

/*
 * Returns a padded, uninitialized array with an item for each selected row. It
 * lasts until the next batch_select.
 */
void *batch_array(struct batch *batch, size_t item_size);

/* Records a cell error. Always returns false, for the map to return. */
bool batch_fail(struct batch *batch, enum cell_error_kind kind, size_t row,
    size_t column, const char *why);

/*
 * As batch_fail, for an error that inference may resolve. If batch->defers is
 * set, it instead adds the error to batch->deferred and returns true, and the
 * map goes on as if the cell were missing. That map's results are discarded:
 * its purpose is to collect all the errors of a wide row in one pass.
 */
bool batch_defer(struct batch *batch, struct cell_error error);

/* The lines of the file on which a row starts and ends, valid in the commit. */
size_t batch_line(struct batch *batch, size_t row);
size_t batch_last_line(struct batch *batch, size_t row);

/*
 * Returns a row's first cell that is not blank, trimmed, and sets *field to its
 * position. Returns an empty text if there is none.
 */
struct text batch_label(struct batch *batch, size_t row, size_t *field);

/* Copies a row's first `width` cells, unquoted, into a zeroed or used row. */
void batch_copy_row(
    struct batch *batch, size_t row, size_t width, struct row *copy);

/* Returns the offset in the block just past the byte that ended the row. */
size_t batch_row_end(const struct batch *batch, size_t row);

/*
 * Returns FILE:LINE: column NAME: "CELL" in a static buffer, for a message. A
 * map must not call it.
 */
const char *batch_location(struct batch *batch, size_t row, size_t column);

/* As batch_location, but returns a copy that lasts as long as the tool. */
const char *batch_keep_location(struct batch *batch, size_t row, size_t column);

#endif
