/* Heuristics that guess a bad row's cause, and suggest an option to fix it. */

#include <ctype.h>

#include "engine/bad_row.h"
#include "engine/total_label.h"
#include "lib/base/utf8.h"
#include "lib/date/date_guess.h"
#include "lib/date/date_parse.h"

/* How many rows below are examined, and how far down titles may reach. */
#define NEARBY_ROWS 5

/* How many rows below must be readable with an option that is suggested. */
#define TRIED_ROWS 200

/* The text for --until ends at a word boundary between these lengths. */
#define MIN_UNTIL 4
#define MAX_UNTIL 32

/* A sample of the rows below a bad row, less blank rows and missing values. */
struct rows_below {
	size_t rows;
	size_t valid;       /* rows that do not share the fault */
	size_t header_line; /* of the first wider row of text, or 0 */
	/*
	 * a row of text comes first, and values follow
	 */
	bool starts_with_header;
};

static bool
is_all_text(const struct row *row)
{
	return row->broken == NONE && row_filled_cells(row) > 0 &&
	    row_values(row) == 0;
}

static bool
is_wider_header(const struct table *table, const struct row *row)
{
	return row_filled_cells(row) > table->width && is_all_text(row);
}

static void
start_below(struct row_iterator *it, const struct bad_row *bad)
{
	row_iterator_start(
	    it, bad->table, bad->blocks, bad->end, bad->last_line + 1);
}

/* An error message must not wait, so an idle pipe counts as ended. */
static bool
would_wait(const struct row_iterator *it)
{
	const struct block *const block = it->blocks.block;

	return it->at + 1 >= block->offset + block->text.len &&
	    source_is_idle(&it->table->source);
}

static bool
wants_value(const struct bad_row *bad)
{
	return bad->wants_number || bad->wants_date;
}

static bool
has_wanted_type(const struct bad_row *bad, struct text cell)
{
	return (bad->wants_number && is_any_numeral(cell)) ||
	    (bad->wants_date && is_any_date(cell));
}

static struct rows_below
read_rows_below(const struct bad_row *bad)
{
	struct rows_below below = { 0 };
	struct row_iterator it = { 0 };
	const struct row *const row = &it.parser.row;
	enum row_kind kind;
	size_t filled = 0;
	bool text_first = false;

	start_below(&it, bad);
	while (below.rows < NEARBY_ROWS && !would_wait(&it) &&
	    (kind = row_iterator_next(&it)) != ROW_END) {
		const bool typed = kind == ROW_GOOD && wants_value(bad);
		const struct text cell = typed && bad->field < row->count ?
		    row_cell(row, bad->field) :
		    text_of("");

		if (row_filled_cells(row) > 0 && filled++ == 0)
			text_first = is_all_text(row);
		else if (filled == 2)
			below.starts_with_header |=
			    text_first && row_values(row) > 0;
		if (row_filled_cells(row) == 0 ||
		    (typed && is_missing(cell, &bad->table->options->missing)))
			continue;
		below.rows++;
		below.valid +=
		    typed ? has_wanted_type(bad, cell) : kind == ROW_GOOD;
		if (below.header_line == 0 && is_wider_header(bad->table, row))
			below.header_line = row->line;
	}
	row_iterator_free(&it);
	return below;
}

/*
 * Whether the row starts with the header's first name, but is not merely the
 * header in another letter case.
 */
static bool
resembles_header(const struct table *table, const struct row *row)
{
	const struct row *const top = &table->layout.heading.top;
	struct buffer normal = { 0 };
	size_t same = 0;

	/* A single letter could as well be a value. */
	if (row_cell(row, 0).len < 2 || !starts_header(table, row_cell(row, 0)))
		return false;

	for (size_t i = 0; i < MIN(row->count, top->count); i++) {
		normal.len = 0;
		const size_t len =
		    add_normal(&normal, row_cell(row, i), SAME_NAME).len;
		const struct text name =
		    add_normal(&normal, row_cell(top, i), SAME_NAME);

		same += text_equal(name, text_head(buffer_text(&normal), len));
	}
	buffer_free(&normal);
	return same < row->count;
}

/* Whether the next two rows hold values, and have the bad row's width. */
static bool
heads_rows_of_its_width(const struct bad_row *bad)
{
	struct row_iterator it = { 0 };
	const struct row *const row = &it.parser.row;
	bool heads = true;

	start_below(&it, bad);
	for (size_t i = 0; heads && i < 2; i++)
		heads = row_iterator_next(&it) == ROW_RAGGED &&
		    row->count == bad->row->count && row_values(row) > 0;
	row_iterator_free(&it);
	return heads;
}

bool
starts_another_table(const struct bad_row *bad)
{
	const struct row *const row = bad->row;

	if (bad->rows_above == 0 || row_filled_cells(row) < 2)
		return false;
	if (resembles_header(bad->table, row))
		return is_all_text(row);
	return row->count != bad->table->width && is_all_text(row) &&
	    heads_rows_of_its_width(bad);
}

void
add_until_option(struct buffer *out, const struct row *row)
{
	const struct text label = row_label(row);
	struct text rest = label;
	size_t len = 0;
	bool bare = true;

	while (rest.len > 0 && len < MAX_UNTIL) {
		const uint32_t point = utf8_take(&rest);

		if (point >= RAW_BYTE || is_control(point) || point == '\'' ||
		    point == '\\' ||
		    (len >= MIN_UNTIL && (point == ' ' || point == ':')))
			break;
		bare &= point >= 0x80 || isalnum((int)point);
		len = label.len - rest.len;
	}
	buffer_printf(out,
	    len == 0 ? "--until=TEXT%.*s" :
		bare ? "--until=%.*s" :
		       "--until='%.*s'",
	    (int)len, label.data);
}

static bool
has_escaped_quote(struct text cell)
{
	for (size_t i = 1; i < cell.len; i++)
		if (cell.data[i - 1] == '\\' && cell.data[i] == '"')
			return true;
	return false;
}

/* Returns advice that covers every such row and needs no other, or NULL. */
static const char *
find_cure(const struct bad_row *bad)
{
	const struct row *const row = bad->row;
	const struct dialect dialect = bad->table->dialect;
	const struct text cell =
	    wants_value(bad) ? row_cell(row, bad->field) : text_of("");

	if (bad->wants_number && looks_like_date(cell))
		return "check the column";
	if (dialect.quotes != QUOTES_DOUBLED ||
	    (row->broken == NONE && row->quoted == 0))
		return NULL;
	if (row->broken != NONE &&
	    has_escaped_quote(row_cell(row, row->broken)))
		return "if a backslash escapes quotes here, give --quotes=backslash";
	return dialect.separator == '\t' ?
	    "if quotes are text here, as in most TSV, give --quotes=none" :
	    NULL;
}

/*
 * Appends advice, and returns true, if the cell seems to be a date of some
 * kind.
 */
static bool
add_date_advice(struct buffer *out, const struct bad_row *bad)
{
	const struct text cell = row_cell(bad->row, bad->field);
	struct date_guess guess = date_guess_of(cell);
	struct row_iterator it = { 0 };
	const struct row *const row = &it.parser.row;
	struct buffer options = { 0 };
	enum row_kind kind;

	start_below(&it, bad);
	for (size_t i = 0; i < TRIED_ROWS && !would_wait(&it) &&
	     (kind = row_iterator_next(&it)) != ROW_END;
	     i++)
		if (kind == ROW_GOOD && bad->field < row->count &&
		    text_has_any(row_cell(row, bad->field), "0123456789") &&
		    !is_missing(row_cell(row, bad->field),
			&bad->table->options->missing))
			date_guess_narrow(&guess, row_cell(row, bad->field));
	row_iterator_free(&it);
	add_guessed_options(&options, guess);
	const size_t before = out->len;

	if (options.len > 0)
		buffer_printf(out, "if the column holds dates, give %s",
		    buffer_string(&options));
	else if (bad->rows_above == 0 && resembles_date(cell))
		buffer_add_string(out,
		    "give its spelling with --date-format; else correct it, or use --skip-bad");
	buffer_free(&options);
	return out->len > before;
}

/* A line of dashes holds no data, and a lone text is more often a note. */
static bool
holds_data(const struct bad_row *bad)
{
	const struct row *const row = bad->row;

	return row_values(row) > 0 ||
	    (utf8_count_letters(buffer_text(&row->text)) > 0 &&
		(row_filled_cells(row) > 1 || bad->table->width == 2));
}

/*
 * Whether a row of text, below some data, is likely to be where the table ends.
 */
static bool
ends_the_data(const struct bad_row *bad, struct rows_below below)
{
	const struct row *const row = bad->row;
	const struct table *const table = bad->table;
	const bool lone = row_filled_cells(row) == 1;

	if (bad->rows_above == 0 || !is_all_text(row))
		return false;
	if (wants_value(bad) &&
	    text_equal(row_cell(row, bad->field),
		table->file_header->names[bad->field]))
		return true;
	if (below.valid == 0)
		return below.rows > 0 || row->count < table->width || lone;
	return lone && below.starts_with_header;
}

static const char *
plain_advice(const struct bad_row *bad)
{
	if (bad->remedy != NULL)
		return bad->remedy;
	if (bad->row->broken != NONE)
		return "double the quotes inside a quoted cell, or use --skip-bad";
	if (bad->field != NONE)
		return "correct it, or use --na=WORD or --skip-bad";
	if (bad->row->count < bad->table->width)
		return holds_data(bad) ?
		    "correct it, or use --pad or --skip-bad" :
		    "remove it, or use --skip-bad";
	return "quote any cell that holds the separator, or use --skip-bad";
}

/* For when no row is valid, so that --skip-bad would leave nothing. */
static const char *
advice_for_all(const struct bad_row *bad)
{
	if (bad->wants_date)
		return "nor are the cells below it; check the column, or give its spelling with --date-format";
	if (bad->wants_number)
		return "nor are the cells below it; check the column";
	if (bad->row->count < bad->table->width)
		return holds_data(bad) ?
		    "the next rows do not fit either; check the header and the separator, or use --pad" :
		    "the next rows do not fit either; check the header and the separator";
	return "the next rows do not fit either; check the header and the separator, and quote any cell that holds it";
}

static void
add_until_advice(
    struct buffer *out, const struct bad_row *bad, const char *what)
{
	buffer_printf(out, "if it %s, give ", what);
	add_until_option(out, bad->row);
}

void
add_advice(struct buffer *out, const struct bad_row *bad)
{
	const struct table *const table = bad->table;
	const struct row *const row = bad->row;
	const char *const cure = find_cure(bad);
	const bool first = bad->rows_above == 0;

	if (bad->wants_date && add_date_advice(out, bad))
		return;
	if (cure != NULL) {
		buffer_add_string(out, cure);
		return;
	}
	const struct rows_below below = read_rows_below(bad);
	const size_t header_line =
	    is_wider_header(table, row) ? row->line : below.header_line;

	if (!first && is_total_label(row_label(row)))
		add_until_advice(out, bad, "is a total");
	else if (!first && resembles_header(table, row) && is_all_text(row))
		add_until_advice(out, bad, "starts another table");
	else if (bad->rows_above < NEARBY_ROWS && header_line > 0 &&
	    below.valid == 0)
		buffer_printf(out, "if the header is line %zu, give --skip=%zu",
		    header_line, header_line - 1);
	else if (first && below.rows > 0 && below.valid == 0 &&
	    row->broken == NONE && bad->remedy == NULL)
		buffer_add_string(out, advice_for_all(bad));
	else {
		if (first && below.valid > 0 && wants_value(bad) &&
		    is_all_text(row) && !table->options->no_header &&
		    table->options->names == NULL)
			buffer_printf(out,
			    "if it is part of the header, give --header-rows=%zu; else ",
			    table->layout.heading.rows + 1);
		if (ends_the_data(bad, below)) {
			add_until_advice(
			    out, bad, "starts a footer or another table");
			buffer_add_string(out, "; else ");
		}
		buffer_add_string(out, plain_advice(bad));
	}
}
