/*
 * --html writes one table. Its styles are inline, because many mail programs
 * drop a style sheet.
 */

#include "cmd/csvshow/show.h"
#include "csv/column/convention.h"
#include "lib/base/markup.h"
#include "lib/base/utf8.h"

#define CELL_STYLE "padding:4px 10px;border:1px solid #ccc"

static const struct table *input;
static struct buffer line, visible;

/* Mail may not say its encoding, so other characters become references. */
static void
add_text(struct text cell)
{
	visible.len = 0;
	for (const char *end;
	     (end = memchr(cell.data, '\n', cell.len)) != NULL;) {
		struct text before = text_between(cell.data, end);

		cell = text_after(cell, before.len + 1);
		text_take_end(&before, "\r");
		add_visible(&visible, before);
		buffer_add_byte(&visible, '\n');
	}
	add_visible(&visible, cell);
	for (struct text rest = buffer_text(&visible); rest.len > 0;) {
		const char *const start = rest.data;
		const uint32_t point = utf8_take(&rest);

		if (point == '\n')
			buffer_add_string(&line, "<br>");
		else if (point < 0x80)
			add_markup_text(&line, text_between(start, rest.data));
		else
			buffer_printf(&line, "&#%u;", point);
	}
}

/* Each cell has a line of its own, since mail limits the length of a line. */
static void
write_cells(const struct text *cells, bool headings)
{
	buffer_add_string(&line, "<tr>\n");
	for (size_t i = 0; i < input->header.count; i++) {
		buffer_printf(&line, "<%s style=\"" CELL_STYLE "%s\">",
		    headings ? "th" : "td",
		    headings ? ";background:#eee;color:#000" :
			type_of(input, cells[i]) == TYPE_NUMBER ?
			       ";text-align:right" :
			       "");
		add_text(cells[i]);
		buffer_add_string(&line, headings ? "</th>\n" : "</td>\n");
	}
	buffer_add_string(&line, "</tr>\n");
	output_write(buffer_text(&line));
	line.len = 0;
}

static void
start(const struct table *table)
{
	input = table;
	output_write(text_of(
	    "<table style=\"border-collapse:collapse;font:14px sans-serif\">\n"));
	if (!settings->table.no_header)
		write_cells(table->header.names, true);
}

static void
write_row(const struct text *cells)
{
	write_cells(cells, false);
}

static void
end(void)
{
	output_write(text_of("</table>\n"));
}

const struct form html_form = { start, write_row, .end = end };
