/*
 * The aligned table, plain or in Markdown. The first rows are held back to set
 * the widths and the alignment. Later rows are shown one at a time, and may
 * widen a column.
 */

#include "cmd/csvshow/show.h"
#include "csv/column/convention.h"
#include "lib/base/markup.h"
#include "lib/base/memory.h"
#include "lib/base/utf8.h"

#define MIN_CUT_WIDTH 6
#define ELLIPSIS "…"

static struct column_layout {
	size_t widest; /* among the cells so far */
	size_t needed; /* by a number, a date or the heading; see min_width */
	size_t width;  /* as shown; set by fit */
	bool has_text, has_number, right;
} * columns;

static const struct table *input;
static bool markdown, has_header;
static bool started; /* a row has been shown */
static bool widened; /* the widths must be fitted again */
static size_t column_count, shown_count;
static size_t limit;       /* the width of the output, or 0 for any */
static struct buffer held; /* each cell's cell_head, and then its bytes */
static struct buffer line;
static size_t held_rows;

struct cell_head {
	size_t len, width; /* in bytes, and in terminal columns */
};

/*
 * A number or a date is never cut, because it would look like another. A
 * heading keeps enough to tell it from the rest.
 */
static size_t
min_width(const struct column_layout *c)
{
	return MIN(c->widest, MAX(MIN_CUT_WIDTH, c->needed));
}

/* Sets the widths, within `ceiling` if possible. Returns the line's width. */
static size_t
total_width(size_t ceiling)
{
	size_t total = shown_count < column_count ? GAP + 1 : 0;

	for (size_t i = 0; i < shown_count; i++) {
		struct column_layout *const c = &columns[i];

		c->width = MAX(min_width(c), MIN(c->widest, ceiling));
		total += c->width + (i > 0 ? GAP : 0);
	}
	return total;
}

/*
 * Fits the table to `limit` by cutting the widest columns. The last columns are
 * left out only if cutting is not enough.
 */
static void
fit(void)
{
	size_t ceiling = limit > 0 ? limit : MAX_PADDED_WIDTH;

	shown_count = limit > 0 ? MIN(column_count, limit) : column_count;
	while (limit > 0 && shown_count > 1 && total_width(0) > limit)
		shown_count--;
	while (total_width(ceiling) > limit && limit > 0 && ceiling > 0)
		ceiling--;
}

static void
add_cell(struct text text, size_t width, const struct column_layout *c)
{
	const bool cut = limit > 0 && width > c->width;

	if (cut) {
		struct text rest = text;

		text.len = 0;
		width = 1;
		for (size_t more;
		     width + (more = point_width(utf8_take(&rest))) <= c->width;
		     width += more)
			text = text_between(text.data, rest.data);
	}
	const size_t padding = c->width - MIN(width, c->width);

	buffer_repeat(&line, " ", c->right ? padding : 0);
	buffer_add(&line, text);
	buffer_add_string(&line, cut ? ELLIPSIS : "");
	buffer_repeat(&line, " ", c->right ? 0 : padding);
}

static void
start_cell(size_t column)
{
	if (markdown)
		buffer_add_string(&line, column > 0 ? " | " : "| ");
	else
		buffer_repeat(&line, " ", column > 0 ? GAP : 0);
}

static void
end_line(void)
{
	if (markdown)
		buffer_add_string(&line, " |");
	if (shown_count < column_count)
		buffer_add_string(&line, "  " ELLIPSIS);
	buffer_end_line(&line);
	output_write(buffer_text(&line));
	line.len = 0;
}

static void
show_rule(void)
{
	for (size_t i = 0; i < shown_count; i++) {
		start_cell(i);
		buffer_repeat(&line, "-", columns[i].width);
		if (markdown && columns[i].right)
			line.data[line.len - 1] = ':';
	}
	end_line();
}

static void
show_held(void)
{
	struct text rest = buffer_text(&held);

	if (widened)
		fit();
	for (size_t i = 0; !started && i < column_count; i++)
		columns[i].right =
		    columns[i].has_number && !columns[i].has_text;
	for (size_t row = 0; row < held_rows; row++) {
		for (size_t i = 0; i < column_count; i++) {
			struct cell_head head;

			memcpy(&head, rest.data, sizeof(head));
			rest = text_after(rest, sizeof(head));
			if (i < shown_count) {
				start_cell(i);
				add_cell(text_head(rest, head.len), head.width,
				    &columns[i]);
			}
			rest = text_after(rest, head.len);
		}
		end_line();
		if (!started && has_header)
			show_rule();
		started = true;
	}
	held.len = held_rows = 0;
	widened = false;
}

/* Escapes and holds a cell, and updates its column's widest cells. */
static void
hold(size_t column, struct text cell, enum type type)
{
	struct column_layout *const c = &columns[column];
	const size_t start = held.len + sizeof(struct cell_head);

	buffer_room(&held, sizeof(struct cell_head));
	held.len = start;
	if (markdown)
		add_markdown(&held, cell);
	else
		add_visible(&held, cell);
	const struct cell_head head = { held.len - start,
		text_width(buffer_since(&held, start)) };

	memcpy(held.data + start - sizeof(head), &head, sizeof(head));
	c->has_text |= type == TYPE_TEXT || type == TYPE_DATE;
	c->has_number |= type == TYPE_NUMBER;
	const size_t needed =
	    type == TYPE_NUMBER || type == TYPE_DATE ? head.width : 0;

	widened |= head.width > c->widest || needed > c->needed;
	c->widest = MAX(c->widest, head.width);
	c->needed = MAX(c->needed, needed);
}

/* Returns the width of `a` up to its first difference from `b`, with a cut. */
static size_t
width_to_differ(struct text a, struct text b)
{
	const char *const start = a.data;
	struct buffer visible = { 0 };

	while (
	    a.len > 0 && (b.len > 0 ? utf8_take(&b) : NO_KEY) == utf8_take(&a))
		;
	add_visible(&visible, text_between(start, a.data));
	const size_t width = text_width(buffer_text(&visible)) + 1;

	buffer_free(&visible);
	return width;
}

static void
start_table(const struct table *table)
{
	const struct text *const names = table->header.names;

	input = table;
	limit = markdown ? 0 : output_width();
	column_count = table->header.count;
	columns = allocate(column_count, sizeof(*columns));
	has_header = markdown || !settings->table.no_header;
	for (size_t i = 0; i < column_count; i++) {
		columns[i].widest = markdown ? 3 : 1;
		if (has_header)
			hold(i, names[i], TYPE_NONE);
	}
	const size_t may_fit = MIN(column_count, limit / GAP);

	for (size_t i = 0; has_header && i < may_fit; i++)
		for (size_t j = 0; j < may_fit; j++)
			if (!text_equal(names[i], names[j]))
				columns[i].needed = MAX(columns[i].needed,
				    MIN(limit / 2,
					width_to_differ(names[i], names[j])));
	held_rows = has_header;
	widened = true;
}

static void
start_markdown(const struct table *table)
{
	markdown = true;
	start_table(table);
}

static void
take_row(const struct text *cells)
{
	for (size_t i = 0; i < column_count; i++) {
		/* Later, a type matters only to keep a cell from being cut. */
		const bool needs_type =
		    !started || (limit > 0 && cells[i].len > columns[i].needed);

		hold(i, cells[i],
		    needs_type ? type_of(input, cells[i]) : TYPE_NONE);
	}
	if (++held_rows >= MAX_HELD_ROWS || started ||
	    held.len >= MAX_HELD_BYTES)
		show_held();
}

static void
end_table(void)
{
	if (shown_count < column_count)
		warning(
		    "%zu of %zu columns fit the terminal; pick some with csvselect, use "
		    "--vertical, or pipe this to less -S",
		    shown_count, column_count);
}

const struct form aligned_form = { start_table, take_row, show_held,
	end_table };
const struct form markdown_form = { start_markdown, take_row, show_held };
