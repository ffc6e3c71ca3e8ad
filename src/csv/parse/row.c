/* Building and inspecting a row of cells. */

#include <stdlib.h>

#include "csv/parse/row.h"
#include "lib/unicode/unicode.h"

void
row_clear(struct row *row)
{
	row->text.len = 0;
	*row = (struct row){ .text = row->text,
		.ends = row->ends,
		.capacity = row->capacity,
		.broken = NONE };
}

void
row_add(struct row *row, struct text cell)
{
	buffer_add(&row->text, cell);
	row_end_cell(row);
}

void
row_add_all(struct row *row, const struct row *cells)
{
	for (size_t i = 0; i < cells->count; i++)
		row_add(row, row_cell(cells, i));
}

void
row_free(struct row *row)
{
	buffer_free(&row->text);
	free(row->ends);
}

bool
is_blank(struct text text)
{
	for (size_t i = 0; i < text.len; i++)
		if (text.data[i] != ' ' && text.data[i] != '\t')
			return false;
	return true;
}

bool
row_is_blank(const struct row *row)
{
	return row->count == 1 && !row->quoted && is_blank(row_cell(row, 0));
}

size_t
row_filled_cells(const struct row *row)
{
	size_t filled = 0;

	for (size_t i = 0; i < row->count; i++)
		filled += !is_blank(row_cell(row, i));
	return filled;
}

struct text
row_label(const struct row *row)
{
	struct text label = { "", 0 };

	for (size_t i = 0; label.len == 0 && i < row->count; i++)
		label = trim_spaces(row_cell(row, i));
	return label;
}
