/* Selecting a batch's rows, and tracing them back to the file's lines. */

#include <stdio.h>

#include "csv/read/batch.h"
#include "lib/base/memory.h"
#include "lib/base/parallel.h"

struct text
unescape(struct batch *batch, struct text raw)
{
	const struct text inner = unquoted(raw);

	if (inner.len == raw.len || !text_has(inner, '"'))
		return inner;
	char *const start = buffer_array(&batch->unescaped, inner.len, 1);
	char *to = start;

	for (size_t i = 0; i < inner.len; i += 1U + (inner.data[i] == '"'))
		*to++ = inner.data[i];
	return text_between(start, to);
}

bool
batch_row_is_empty(const struct batch *batch, size_t row)
{
	for (size_t field = 0; field < batch->table->width; field++)
		if (!is_blank(
			unquoted(raw_cell(cursor_on_field(batch, field), row))))
			return false;
	return true;
}

/*
 * The first two bytes of an empty row are separators, quotes, spaces or line
 * ends. That cheap test rules out most rows, until one is found to be empty.
 */
static void
drop_empty_rows(struct batch *batch)
{
	bool filler[256] = { ['\t'] = true,
		['\n'] = true,
		['\r'] = true,
		[' '] = true,
		['"'] = true };
	const struct cursor cursor = cursor_on_field(batch, 0);
	uint32_t *const selected = batch->selected;
	const size_t count = batch->count;
	size_t i = 0;

	filler[(unsigned char)batch->table->dialect.separator] = true;
	for (; i < count; i++) {
		const char *const start = raw_cell(cursor, selected[i]).data;

		if (unlikely(filler[(unsigned char)start[0]] &
			filler[(unsigned char)start[1]]) &&
		    batch_row_is_empty(batch, selected[i]))
			break;
	}
	for (batch->count = i; i < count; i++)
		if (!batch_row_is_empty(batch, selected[i]))
			selected[batch->count++] = selected[i];
}

void
batch_select(struct batch *batch, size_t first, size_t end, bool skip_empty)
{
	const size_t count = end - first;
	uint32_t *const selected =
	    buffer_array(&batch->selection, count, sizeof(*selected));

	/* Eight at a time, into the padding, so that it becomes vector code. */
	for (size_t i = 0; i < count; i += 8)
		for (uint32_t j = 0; j < 8; j++)
			selected[i + j] = (uint32_t)(first + i) + j;
	batch->selected = selected;
	batch->count = count;
	batch->first = first;
	batch->end = end;
	batch->arrays_used = batch->out.len = 0;
	batch->text_against_number.row = NONE;
	batch->has_currency = false;
	if (skip_empty && batch->table->width > 1)
		drop_empty_rows(batch);
}

INLINE bool
is_batch_array(const struct batch *batch, const void *items)
{
	for (size_t i = batch->arrays_used; i-- > 0;)
		if (batch->arrays[i].data == items)
			return true;
	return false;
}

void
batch_keep(struct batch *batch, unsigned char *keep)
{
	assert(is_batch_array(batch, keep)); /* so it is padded */
	memset(keep + batch->count, 0, PADDING);
	batch->count =
	    batch->table->simd->keep(batch->selected, batch->count, keep);
}

void *
batch_array(struct batch *batch, size_t item_size)
{
	ENLARGE(batch->arrays, batch->arrays_capacity, batch->arrays_used + 1);
	return buffer_array(&batch->arrays[batch->arrays_used++],
	    batch->count + NUMBER_SLACK, item_size);
}

bool
batch_fail(struct batch *batch, enum cell_error_kind kind, size_t row,
    size_t column, const char *why)
{
	batch->error = (struct cell_error){ kind, row, column, why, 0 };
	return false;
}

bool
batch_defer(struct batch *batch, struct cell_error error)
{
	batch->error = error;
	if (batch->defers)
		buffer_add_bytes(&batch->deferred, &error, sizeof(error));
	return batch->defers;
}

static struct origin
origin_of(const struct batch *batch, size_t row)
{
	const struct origin *const origins = buffer_items(&batch->origins);

	return origins[row];
}

/* Finds the last shift at or before the row, by binary search. */
static struct shift
shift_of(const struct batch *batch, size_t row)
{
	const struct shift *const shifts = buffer_items(&batch->shifts);
	size_t low = 0, high = batch->shifts.len / sizeof(*shifts);

	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (shifts[middle].row <= row)
			low = middle + 1;
		else
			high = middle;
	}
	return low > 0 ? shifts[low - 1] : (struct shift){ 0 };
}

static size_t
count_lines(struct text text)
{
	size_t lines = 0;

	for (size_t i = 0; i < text.len; i++)
		lines += text.data[i] == '\r' ||
		    (text.data[i] == '\n' &&
			(i == 0 || text.data[i - 1] != '\r'));
	return lines;
}

/*
 * Counts the lines above a row when cells hold line ends. Every row may ask, so
 * it counts on from the last call's position, or back from the end if nearer.
 */
static size_t
lines_above(struct batch *batch, size_t row)
{
	const struct cursor rows = batch->scanned;
	const char *const text = rows.text,
			  *const start = raw_cell(rows, row).data;
	const char *const end = text +
	    rows.ends[(batch->rows - 1) * rows.stride + batch->table->width -
		1];
	const char *known = text + batch->counted.offset;

	if (end - start < start - known) {
		known = end;
		batch->counted.lines =
		    batch->rows - 1 + batch->scan.quoted_lines;
	}
	if (start >= known)
		batch->counted.lines += count_lines(text_between(known, start));
	else
		batch->counted.lines -= count_lines(text_between(start, known));
	batch->counted.offset = (size_t)(start - text);
	return batch->counted.lines;
}

size_t
batch_line(struct batch *batch, size_t row)
{
	if (batch->parsed)
		return batch->first_line + origin_of(batch, row).line;
	const size_t line =
	    batch->first_line + shift_of(batch, row).blank_lines;

	return line +
	    (batch->scan.quoted_lines == 0 ? row : lines_above(batch, row));
}

size_t
batch_last_line(struct batch *batch, size_t row)
{
	if (batch->parsed)
		return batch->first_line + origin_of(batch, row).last_line;
	return batch_line(batch, row) +
	    count_lines(raw_row(batch, row, batch->table->width));
}

size_t
batch_row_end(const struct batch *batch, size_t row)
{
	const struct cursor rows = batch->scanned;

	if (batch->parsed)
		return origin_of(batch, row).end;
	return rows.ends[row * rows.stride + batch->table->width - 1] + 1U -
	    shift_of(batch, row).bytes;
}

void
batch_copy_row(struct batch *batch, size_t row, size_t width, struct row *copy)
{
	row_clear(copy);
	copy->line = batch_line(batch, row);
	for (size_t field = 0; field < width; field++)
		row_add(copy, field_text(batch, row, field));
}

struct text
batch_label(struct batch *batch, size_t row, size_t *field)
{
	for (*field = 0; *field < batch->table->width; ++*field) {
		const struct text label =
		    trim_spaces(field_text(batch, row, *field));

		if (label.len > 0)
			return label;
	}
	return text_of("");
}

const char *
batch_location(struct batch *batch, size_t row, size_t column)
{
	static char location[MESSAGE_SIZE / 2];
	const struct table *const table = batch->table;
	const struct text name = table->header.names[column];
	char position[24];

	assert(!in_map);
	snprintf(position, sizeof(position), "%zu", table->fields[column] + 1);
	snprintf(location, sizeof(location), "%s:%zu: column %s: \"%s\"",
	    table->source.name.text, batch_line(batch, row),
	    name.len > 0 ? SHOW(name) : position,
	    SHOW(cell_text(batch, row, column)));
	return location;
}

const char *
batch_keep_location(struct batch *batch, size_t row, size_t column)
{
	return text_copy(text_of(batch_location(batch, row, column))).data;
}
