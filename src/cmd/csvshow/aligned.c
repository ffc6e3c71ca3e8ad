/*
 * The aligned table, plain or in Markdown. The first rows are held back to set
 * the widths and the alignment. Later rows are shown one at a time, and may
 * widen a column.
 */

#include "cmd/csvshow/show.h"
#include "csv/column/convention.h"
#include "lib/base/io.h"
#include "lib/base/memory.h"
#include "lib/base/utf8.h"
#include "query/check/checks.h"

#define MAX_HELD_ROWS 1000
#define MAX_HELD_BYTES (1 << 20)
#define IDLE_MS 500 /* held rows are shown if the input pauses this long */
#define GAP 2
#define MIN_CUT_WIDTH 6
#define MAX_PADDED_WIDTH 200 /* one huge cell must not pad every row */
#define ELLIPSIS "…"

static struct column_layout {
	size_t widest, widest_number; /* among the cells so far */
	size_t width;                 /* as shown; set by fit */
	bool has_text, right;
} * columns;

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

/* A number is never cut, because it would look like another number. */
static size_t
min_width(const struct column_layout *c)
{
	return MIN(c->widest, MAX(MIN_CUT_WIDTH, c->widest_number));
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
	while (line.len > 0 && line.data[line.len - 1] == ' ')
		line.len--;
	buffer_add_byte(&line, '\n');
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
		    columns[i].widest_number > 0 && !columns[i].has_text;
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

/* Appends the text, with control codes and invalid bytes as escapes. */
static void
add_visible(struct buffer *out, struct text text)
{
	while (text.len > 0)
		out->len += utf8_take_visible(
		    &text, buffer_room(out, UTF8_VISIBLE_MAX));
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
	widened |= head.width > c->widest ||
	    (type == TYPE_NUMBER && head.width > c->widest_number);
	c->widest = MAX(c->widest, head.width);
	if (type == TYPE_NUMBER)
		c->widest_number = MAX(c->widest_number, head.width);
}

static void
start(const struct table *table)
{
	column_count = table->header.count;
	columns = allocate(column_count, sizeof(*columns));
	has_header = markdown || !settings->table.no_header;
	for (size_t i = 0; i < column_count; i++) {
		columns[i].widest = markdown ? 3 : 1;
		if (has_header)
			hold(i, table->header.names[i], TYPE_NONE);
	}
	held_rows = has_header;
	widened = true;
}

static bool
map(void *context, struct batch *batch, void *scratch)
{
	(void)context;
	(void)batch;
	(void)scratch;
	return true;
}

static bool
commit(void *context, struct batch *batch, void *scratch)
{
	(void)scratch;
	checks_rows(context, &(struct checked_rows){ batch });
	for (size_t i = 0; i < batch->count; i++) {
		for (size_t column = 0; column < column_count; column++) {
			const struct text cell =
			    cell_text(batch, batch->selected[i], column);
			/* Later, a type matters only to keep a number whole. */
			const bool needs_type = !started ||
			    (limit > 0 &&
				cell.len > columns[column].widest_number);

			hold(column, cell,
			    needs_type ? type_of(batch->table, cell) :
					 TYPE_NONE);
		}
		if (++held_rows >= MAX_HELD_ROWS || started ||
		    held.len >= MAX_HELD_BYTES)
			show_held();
	}
	if (!started && !readable_within(batch->table->source.fd, IDLE_MS))
		show_held();
	return true;
}

void
show_aligned(struct table *table, bool as_markdown)
{
	struct checks *const checks =
	    checks_for((struct check_subject){ .table = table });
	const struct tool tool = { map, commit, .context = checks,
		.checks = checks, .single_threaded = true };

	markdown = as_markdown;
	limit = markdown ? 0 : output_width();
	start(table);
	run_tool(table, &tool);
	show_held();
	if (shown_count < column_count)
		warning(
		    "%zu of %zu columns fit the terminal; pick some with csvselect, or pipe "
		    "this to less -S",
		    shown_count, column_count);
}
