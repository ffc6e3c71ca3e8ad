/* One row's cells, as the parser gives them. */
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
	unsigned separators; /* a bit for each of the parser's that occurred */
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

/* For making a row by hand. A cell may be begun in the row's text. */
void row_clear(struct row *);
void row_add(struct row *, struct text cell);
void row_add_all(struct row *, const struct row *cells);
void row_free(struct row *);

bool is_blank(struct text);
bool row_is_blank(const struct row *);
size_t row_filled_cells(const struct row *);

/* The first cell that is not blank, trimmed; empty if there is none. */
struct text row_label(const struct row *);

#endif
