/*
 * One row's cells, as the parser gives them. The cells lie end to end in one
 * buffer, so the row a,"b,c" has the text ab,c and the ends 1 and 4. A cell's
 * text is padded, and lasts until the row changes.
 */
#ifndef WEIR_PARSE_ROW_H
#define WEIR_PARSE_ROW_H

#include "lib/base/buffer.h"
#include "lib/base/memory.h"

struct row {
	struct buffer text; /* the cells, unescaped unless broken */
	uint32_t *ends;
	size_t count, capacity;
	size_t line;
	size_t broken; /* the first cell with text after its quotes, or NONE */
	size_t quoted; /* how many cells were in quotes */
	size_t spaces; /* how many separators had a space after them */
	unsigned separators; /* bit i: the parser's separator i occurred */
	bool starts_quoted;
};

INLINE void
row_end_cell(struct row *row)
{
	ENLARGE(row->ends, row->capacity, row->count + 1);
	row->ends[row->count++] = (uint32_t)row->text.len;
}

INLINE struct text
row_cell(const struct row *row, size_t cell)
{
	return text_after(text_head(buffer_text(&row->text), row->ends[cell]),
	    cell > 0 ? row->ends[cell - 1] : 0);
}

/*
 * These build a row by hand, starting with row_clear on a zeroed or used row.
 * row_add appends `cell` to any bytes already added to row->text.
 */
void row_clear(struct row *row);
void row_add(struct row *row, struct text cell);
void row_add_all(struct row *row, const struct row *cells);
void row_free(struct row *row);

/* A blank text has only spaces and tabs; a blank row is a line of such text. */
bool is_blank(struct text text);
bool row_is_blank(const struct row *row);
size_t row_filled_cells(const struct row *row);

/* Returns the first cell that is not blank, trimmed, or an empty text. */
struct text row_label(const struct row *row);

#endif
