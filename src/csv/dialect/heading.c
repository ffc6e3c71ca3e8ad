/* Makes column names of a heading, which may have several rows. */

#include <stdlib.h>

#include "csv/dialect/heading.h"
#include "lib/base/keyset.h"
#include "lib/base/memory.h"
#include "lib/unicode/unicode.h"

#define YFINANCE_ROWS 3

/* How many rows are checked before concluding that R left a name out. */
#define NAMED_ROWS 5

/*
 * yfinance's heading has rows that start with Price and Ticker, in either
 * order, and then a row that holds only the name of the index.
 */
static bool
is_yfinance(const struct row *top, struct source *source, struct parser *parser,
    struct file_position pos)
{
	const struct row *const row = &parser->row;
	const bool by_price = text_is(row_cell(top, 0), "Price");

	return top->count > 1 &&
	    (by_price || text_is(row_cell(top, 0), "Ticker")) &&
	    peek_filled_row(source, parser, &pos) &&
	    text_is(row_cell(row, 0), by_price ? "Ticker" : "Price") &&
	    peek_filled_row(source, parser, &pos) &&
	    text_starts(row_cell(row, 0), "Date") && row_filled_cells(row) == 1;
}

/* R's write.table starts each row with a name, but omits it from the header. */
static bool
lacks_first_name(const struct row *top, struct source *source,
    struct parser *parser, struct file_position pos)
{
	const struct row *const row = &parser->row;
	bool last_is_filled = false;

	if (top->quoted < top->count)
		return false;
	for (size_t i = 0;
	     i < NAMED_ROWS && peek_filled_row(source, parser, &pos); i++) {
		if (row->count != top->count + 1 || !row->starts_quoted)
			return false;
		last_is_filled |= !is_blank(row_cell(row, top->count));
	}
	return last_is_filled;
}

/* Flags each name that is blank or repeated. The caller frees the array. */
static bool *
find_ambiguous(const struct row *names)
{
	bool *const ambiguous = allocate(names->count, sizeof(*ambiguous));
	size_t *const firsts = allocate(names->count, sizeof(*firsts));
	struct keyset seen = { 0 };

	for (size_t i = 0; i < names->count; i++) {
		const struct text name = row_cell(names, i);
		const uint32_t known = seen.count;
		const uint32_t id = keyset_add(&seen, name, keyset_hash(name));

		ambiguous[i] = is_blank(name);
		if (id == known)
			firsts[id] = i;
		else
			ambiguous[i] = ambiguous[firsts[id]] = true;
	}
	keyset_free(&seen);
	free(firsts);
	return ambiguous;
}

/*
 * Appends to each ambiguous name the cell below it. With `renames_first`, the
 * cell below replaces a first name that is not ambiguous.
 */
static void
join_below(struct row *names, const bool *ambiguous, const struct row *below,
    bool renames_first)
{
	struct row joined = { 0 };

	for (size_t i = 0; i < names->count; i++) {
		struct text name = row_cell(names, i), more = { "", 0 };

		if (i < below->count &&
		    (ambiguous[i] || (i == 0 && renames_first)))
			more = trim_spaces(row_cell(below, i));
		if (more.len > 0 && ambiguous[i] && !is_blank(name)) {
			buffer_add(&joined.text, name);
			buffer_add_byte(&joined.text, ' ');
		}
		row_add(&joined, more.len > 0 ? more : name);
	}
	row_free(names);
	*names = joined;
}

void
heading_read(struct heading *heading, struct source *source,
    struct parser *parser, struct file_position *pos, size_t rows)
{
	struct row *const top = &heading->top, *const names = &heading->names;

	peek_row(source, parser, pos);
	row_clear(top);
	row_add_all(top, &parser->row);
	top->quoted = parser->row.quoted;
	top->broken = parser->row.broken;
	const bool yfinance = (rows == 0 || rows == YFINANCE_ROWS) &&
	    is_yfinance(top, source, parser, *pos);

	heading->rows = yfinance ? YFINANCE_ROWS : MAX(rows, 1);
	row_clear(names);
	if (heading->rows == 1 && lacks_first_name(top, source, parser, *pos))
		row_add(names, text_of(""));
	row_add_all(names, top);
	if (heading->rows == 1)
		return;
	bool *const ambiguous = find_ambiguous(names);

	for (size_t i = 1;
	     i < heading->rows && peek_filled_row(source, parser, pos); i++)
		join_below(names, ambiguous, &parser->row, yfinance);
	free(ambiguous);
}
