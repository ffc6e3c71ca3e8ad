/* Classifies parsed rows. */

#include "csv/read/classify.h"
#include "lib/base/utf8.h"

/* Strips a BOM, and the quotes after it, which the parser took for text. */
static struct text
after_bom(struct text cell)
{
	if (text_take(&cell, UTF8_BOM) && text_take(&cell, "\""))
		text_take_end(&cell, "\"");
	return cell;
}

bool
starts_header(const struct table *table, struct text cell)
{
	return !table->options->no_header &&
	    text_equal(
		after_bom(cell), row_cell(&table->layout.heading.top, 0));
}

bool
starts_separator_line(const struct table *table, struct text cell)
{
	cell = after_bom(cell);
	return table->layout.states_separator &&
	    text_take_word(&cell, "sep=") && cell.len <= 1;
}

bool
ends_table(const struct table *table, struct text label)
{
	const struct words *const starts = &table->options->until;

	for (size_t i = 0; i < starts->count; i++)
		if (text_starts(label, starts->items[i]))
			return true;
	return label.len == 0 && table->options->until_blank;
}

static bool
is_header_again(const struct table *table, const struct row *row)
{
	const struct row *const top = &table->layout.heading.top;

	if (table->width == 1 || row->count < top->count ||
	    !starts_header(table, row_cell(row, 0)))
		return false;
	for (size_t i = 1; i < row->count; i++)
		if (i < top->count ?
			!text_equal(row_cell(row, i), row_cell(top, i)) :
			!is_blank(row_cell(row, i)))
			return false;
	return true;
}

static enum row_kind
classify_width(const struct table *table, const struct row *row)
{
	for (size_t i = table->width; i < row->count; i++)
		if (!is_blank(row_cell(row, i)))
			return ROW_RAGGED;
	if (row->count < table->width && !table->options->pad)
		return row_filled_cells(row) == 0 ? ROW_BLANK : ROW_RAGGED;
	return ROW_GOOD;
}

enum row_kind
classify_row(
    const struct table *table, const struct row *row, size_t *heading_left)
{
	if (*heading_left > 0 && row->broken == NONE) {
		*heading_left -= !row_is_blank(row);
		return ROW_HEADING;
	}
	if (may_end_early(table->options)) {
		struct text label = row_label(row);

		if (row->broken != NONE)
			text_take(&label, "\"");
		if (ends_table(table, label))
			return ROW_END;
	}
	if (row->broken != NONE)
		return ROW_BROKEN;
	if (row_is_blank(row))
		return ROW_BLANK;
	if (starts_separator_line(table, row_cell(row, 0)))
		return ROW_HEADING;
	if (!is_header_again(table, row))
		return classify_width(table, row);
	*heading_left = table->layout.heading.rows - 1;
	return ROW_HEADER;
}
