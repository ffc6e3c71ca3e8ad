/* Copies regular rows a run at a time, and rewrites only the irregular ones. */

#include "csv/read/repair.h"

/* A larger copy is left to the parser, which works in pieces. */
#define LARGEST_COPY (4 << 20)

struct repair {
	struct batch *batch;
	struct cursor from;
	struct text line_end;
	struct copy *to;
	struct shift shift; /* in force from the next row on */
};

/* Starts the text with padding and the ends with BEFORE_START, as in a scan. */
static void
start_copy(struct copy *copy)
{
	const uint32_t before_start = BEFORE_START;

	copy->text.len = copy->ends.len = 0;
	memset(buffer_room(&copy->text, PADDING), 0, PADDING);
	copy->text.len = PADDING;
	buffer_add_bytes(&copy->ends, &before_start, sizeof(before_start));
}

static void
adopt_copy(struct batch *batch, struct copy *copy)
{
	const uint32_t *const ends = buffer_items(&copy->ends);

	memset(buffer_room(&copy->text, 1), 0, PADDING);
	batch->text = copy->text.data + PADDING;
	batch->ends = ends + 1;
}

static uint32_t *
more_ends(struct copy *copy, size_t count)
{
	void *const ends = buffer_room(&copy->ends, count * sizeof(uint32_t));

	copy->ends.len += count * sizeof(uint32_t);
	return ends;
}

/* Eight at a time, into the padding, so that it becomes vector code. */
INLINE void
move_ends(uint32_t *restrict to, const uint32_t *restrict from, size_t count,
    uint32_t distance)
{
	for (size_t i = 0; i < count; i += 8)
		for (size_t j = 0; j < 8; j++)
			to[i + j] = from[i + j] + distance;
}

/* Copies cells, each with the byte that ends it. */
static void
copy_cells(struct repair *r, size_t first, size_t count)
{
	const uint32_t *const ends = r->from.ends + first;
	const uint32_t start = ends[-1] + 1;

	if (count == 0)
		return;
	move_ends(more_ends(r->to, count), ends, count,
	    (uint32_t)(r->to->text.len - PADDING) - start);
	buffer_add_bytes(
	    &r->to->text, r->from.text + start, ends[count - 1] + 1 - start);
}

static void
add_end(struct copy *copy, char byte)
{
	*more_ends(copy, 1) = (uint32_t)(copy->text.len - PADDING);
	buffer_add_byte(&copy->text, byte);
}

/* Gives a row of `cells` cells the table's width, or drops a blank line. */
static bool
repair_row(struct repair *r, size_t first, size_t cells)
{
	const struct table *const table = r->batch->table;
	const uint32_t *const ends = r->from.ends + first;
	const uint32_t start = ends[-1] + 1, end = ends[cells - 1];
	const struct text row = { r->from.text + start, end - start };
	const size_t width = table->width, before = r->to->text.len;

	if (memcmp(row.data + row.len, r->line_end.data, r->line_end.len) != 0)
		return false;
	r->shift.row = r->batch->rows;
	if (cells == 1 && is_blank(row)) {
		r->shift.blank_lines++;
	} else {
		if (cells > width ? end - ends[width - 1] != cells - width :
				    !table->options->pad)
			return false;
		copy_cells(r, first, MIN(cells, width));
		r->to->text.len--;
		r->to->ends.len -= sizeof(*ends);
		for (size_t i = cells; i < width; i++)
			add_end(r->to, table->dialect.separator);
		for (size_t i = 0; i < r->line_end.len; i++)
			add_end(r->to, r->line_end.data[i]);
		r->batch->rows++;
	}
	r->shift.bytes += r->to->text.len - before - row.len - r->line_end.len;
	buffer_add_bytes(&r->batch->shifts, &r->shift, sizeof(r->shift));
	return r->to->text.len <= LARGEST_COPY;
}

INLINE size_t
count_cells(struct cursor from, size_t first)
{
	size_t cells = 1;

	while (!is_line_end(from.text[from.ends[first + cells - 1]]))
		cells++;
	return cells;
}

/*
 * Returns the index in `ends` of the next irregular row. Without `count_each`,
 * a row passes if a line end is where the row should end, which is faster.
 */
INLINE size_t
skip_regular_rows(const struct repair *r, size_t first, bool count_each)
{
	const struct cursor from = r->from;
	const size_t width = r->batch->table->width,
		     count = r->batch->scan.count;
	const uint16_t mask = r->line_end.len == 2 ? 0xffff : 0xff;
	const uint32_t wanted = load32(r->line_end.data) & mask;

	while (first + from.stride <= count &&
	    (load32(from.text + from.ends[first + width - 1]) & mask) ==
		wanted &&
	    (!count_each || count_cells(from, first) == width))
		first += from.stride;
	return first;
}

INLINE bool
repair_all(struct repair *r, bool count_each)
{
	struct batch *const batch = r->batch;

	start_copy(r->to);
	batch->rows = batch->shifts.len = 0;
	r->shift = (struct shift){ 0 };
	for (size_t first = 0; first < batch->scan.count;) {
		const size_t odd = skip_regular_rows(r, first, count_each);

		copy_cells(r, first, odd - first);
		batch->rows += (odd - first) / r->from.stride;
		if (odd == batch->scan.count)
			break;
		const size_t cells = count_cells(r->from, odd);

		if (!repair_row(r, odd, cells))
			return false;
		first = odd + cells + r->line_end.len - 1;
	}

	/* If two short lines passed for one row, a line end is left over. */
	return (batch->rows + r->shift.blank_lines) * r->line_end.len ==
	    batch->scan.line_ends;
}

bool
repair_rows(struct batch *batch, struct text line_end)
{
	struct repair r = { .batch = batch,
		.from = cursor_on_field(batch, 0),
		.line_end = line_end,
		.to = &batch->repaired };

	if (!repair_all(&r, false) && !repair_all(&r, true))
		return false;
	adopt_copy(batch, r.to);
	batch->blank_lines = r.shift.blank_lines;
	return true;
}

bool
add_file_cells(struct batch *batch)
{
	const struct table *const table = batch->table;
	const struct text cell = buffer_text(&table->file_cell);
	const struct cursor from = cursor_on_field(batch, 0);
	const size_t width = table->width, rows = batch->rows;
	const size_t added = rows * (cell.len + 1);
	struct copy *const copy = &batch->labelled;

	if (added > LARGEST_COPY)
		return false;
	start_copy(copy);
	char *const text = buffer_room(
	    &copy->text, (from.ends + rows * from.stride)[-1] + 1U + added);
	uint32_t *to_ends = more_ends(copy, rows * (width + 1));
	char *to = text;

	for (size_t row = 0; row < rows; row++, to_ends += width + 1) {
		const uint32_t *const ends = from.ends + row * from.stride;
		const uint32_t start = ends[-1] + 1;

		move_ends(to_ends, ends, width, (uint32_t)(to - text) - start);
		to = copy_padded(to,
		    (struct text){
			from.text + start, ends[width - 1] - start });
		*to++ = table->dialect.separator;
		to = copy_padded(to, cell);
		to_ends[width] = (uint32_t)(to - text);
		*to++ = '\n';
	}
	buffer_set_end(&copy->text, to);
	adopt_copy(batch, copy);
	batch->stride = width + 1;
	if (text_starts(cell, "\""))
		batch->scan.quoted = batch->scan.special = true;
	return true;
}
