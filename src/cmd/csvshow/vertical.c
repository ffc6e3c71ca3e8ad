/* --vertical writes a line for each cell, and an empty line between rows. */

#include "cmd/csvshow/show.h"
#include "lib/base/markup.h"
#include "lib/base/memory.h"
#include "lib/base/utf8.h"

static struct buffer *labels; /* by column: its name, padded */
static struct buffer lines;
static size_t column_count;

static void
start(const struct table *table)
{
	size_t widest = 0;

	column_count = table->header.count;
	labels = allocate(column_count, sizeof(*labels));
	for (size_t i = 0; i < column_count; i++) {
		add_visible(&labels[i], table->header.names[i]);
		widest = MAX(widest, text_width(buffer_text(&labels[i])));
	}
	widest = MIN(widest, MAX_PADDED_WIDTH);
	for (size_t i = 0; i < column_count; i++)
		buffer_repeat(&labels[i], " ",
		    GAP + widest -
			MIN(widest, text_width(buffer_text(&labels[i]))));
}

static void
write_row(const struct text *cells)
{
	for (size_t i = 0; i < column_count; i++) {
		buffer_add(&lines, buffer_text(&labels[i]));
		add_visible(&lines, cells[i]);
		buffer_end_line(&lines);
	}
	output_write(buffer_text(&lines));
	lines.len = 0;
	buffer_add_byte(&lines, '\n');
}

const struct form vertical_form = { start, write_row };
