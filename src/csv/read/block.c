/* Cuts the input into blocks. */

#include <stdlib.h>

#include "csv/read/block.h"

#define LOOK_BACK 2048
#define CACHE_LINE 64
#define TAIL 4096 /* bytes that are read to find a cut */
#define MIN_GAP (8 * TAIL)

static bool
is_break(struct dialect dialect, char c)
{
	return is_line_end(c) || (dialect.split && c == dialect.separator);
}

/* Returns the length up to the last line end at or after `from`, or zero. */
static size_t
last_line_end(const char *text, size_t from, size_t len)
{
	while (len > from && !is_line_end(text[len - 1]))
		len--;
	return len > from ? len : 0;
}

/*
 * Guesses from the nearest quote whether `cut` lies within quotes. Returns the
 * opening quote's offset if so, or else NONE. A wrong guess costs only time.
 */
static size_t
opening_quote(struct dialect dialect, const char *text, size_t cut)
{
	const size_t limit = cut > LOOK_BACK ? cut - LOOK_BACK : 0;

	if (dialect.quotes == QUOTES_NONE ||
	    memchr(text + limit, '"', cut - limit) == NULL)
		return NONE;
	for (size_t end = cut; end > limit; end--) {
		size_t start = end;

		while (start > 0 && text[start - 1] == '"')
			start--;
		if ((end - start) % 2 == 1)
			return (start == 0 ||
				   is_break(dialect, text[start - 1])) &&
				!is_break(dialect, text[end]) ?
			    start :
			    NONE;
		end = MAX(start, 1);
	}
	return NONE;
}

/*
 * Moves the cut to before any trailing blank lines. In a table of one column
 * they are rows only if a value follows, so they go to the next block.
 */
static size_t
before_blank_lines(const char *text, size_t cut)
{
	size_t end = cut;

	while (end > 0 && is_line_end(text[end - 1]))
		end--;
	if (end == 0)
		return 0;
	return end + 1 +
	    (end + 1 < cut && text[end] == '\r' && text[end + 1] == '\n');
}

/*
 * Returns where to cut, or zero. No line end lies before `from`. Sets *held if
 * it left out lines on the guess that they are within quotes.
 */
static size_t
find_cut(const struct table *table, struct text all, size_t from, bool *held)
{
	const char *const text = all.data;
	size_t cut = last_line_end(text, from, all.len), quote;

	/* After rows that end in CRLF, a last CR is about to get its LF. */
	if (cut > 0 && cut == all.len && text[cut - 1] == '\r') {
		const size_t earlier = last_line_end(text, 0, cut - 1);

		if (earlier >= 2 && memcmp(text + earlier - 2, "\r\n", 2) == 0)
			cut = earlier;
	}
	while (cut > 0 &&
	    (quote = opening_quote(table->dialect, text, cut)) != NONE) {
		cut = last_line_end(text, 0, quote);
		*held = true;
	}
	return table->width == 1 ? before_blank_lines(text, cut) : cut;
}

void
block_load(struct block *block, const struct table *table)
{
	if (block->gap.len > 0)
		block->gap_error = source_read_gap(
		    &table->source, block->gap, block->gap_start);
	block->gap.len = 0;
}

/*
 * Brings the text from `start` to `size` bytes, leaving a gap before its tail.
 * Returns a cut within that tail, or else zero, with no gap left.
 */
static size_t
cut_by_tail(struct block *block, struct table *table, size_t start, size_t size,
    bool *held)
{
	struct buffer *const memory = &block->memory;
	const size_t before = memory->len - start;

	block->gap_error = 0;
	if (before + MIN_GAP + TAIL > size)
		return 0;
	block->gap = source_skip(&table->source, size - before - TAIL, TAIL);
	if (block->gap.len == 0)
		return 0;
	block->gap_start = buffer_room(memory, block->gap.len + TAIL);
	memory->len += block->gap.len;
	const size_t tail = memory->len;

	source_read(&table->source, memory, TAIL);
	const size_t cut = find_cut(table, buffer_since(memory, tail), 0, held);

	if (cut > 0)
		return tail - start + cut;
	block_load(block, table);
	return 0;
}

void
block_read(struct block *block, struct table *table, size_t size)
{
	struct source *const source = &table->source;
	struct buffer *const memory = &block->memory;
	size_t searched = source->left_over ? source->pending.len : 0, cut;
	bool held = false;

	/* The scanner's loads are fastest from whole cache lines. */
	const char *const base =
	    buffer_array(memory, PADDING + CACHE_LINE + size, 1);
	const size_t start = PADDING + -(uintptr_t)base % CACHE_LINE;

	memset(memory->data, 0, start);
	memory->len = start;
	buffer_add(memory, buffer_text(&source->pending));
	block->last = false;
	block->next = NULL;
	cut = cut_by_tail(block, table, start, size, &held);
	while (cut == 0 &&
	    (cut = find_cut(
		 table, buffer_since(memory, start), searched, &held)) == 0) {
		cut = searched = memory->len - start;

		/* Rows held back on a guess must not wait for an idle pipe. */
		if (searched >= MIN(size, source->read_limit) ||
		    (held && source_is_idle(source)))
			break;
		if (!source_read(source, memory, size - searched)) {
			block->last = true;
			break;
		}
		cut = 0;
	}
	source->pending.len = 0;
	source->left_over = !held;
	buffer_add(&source->pending, buffer_since(memory, start + cut));
	memory->len = start + cut;
	memset(memory->data + memory->len, 0, PADDING);
	block->text = buffer_since(memory, start);
	block->offset = source->bytes_in_blocks;
	source->bytes_in_blocks += cut;
}

void
block_shrink(struct block *block)
{
	struct buffer snug = { 0 };

	buffer_add_bytes(&snug, block->text.data - PADDING,
	    PADDING + block->text.len + PADDING);
	buffer_free(&block->memory);
	block->memory = snug;
	block->text.data = snug.data + PADDING;
}

void
block_free(struct block *block)
{
	buffer_free(&block->memory);
	free(block);
}
