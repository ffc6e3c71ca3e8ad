/*
 * Heuristics that compare the shape of each opening row with that of the next.
 * Two rows "fit" if they have the same width, and the second is no comment.
 */

#include "csv/dialect/titles.h"
#include "lib/date/date_parse.h"
#include "lib/unicode/unicode.h"

/* What a row looks like, under one separator. */
struct shape {
	struct dialect dialect;
	struct file_position start, end;
	size_t width, filled, values; /* counts of cells */
	bool after_blank;
	bool comment, type_line; /* PowerShell's #TYPE */
	bool starts_with_value, ends_empty;
	bool is_label; /* the first cell ends in a colon */
	bool is_prose; /* a space follows every separator */
};

/* A walk down the opening rows, with a summary of the rows passed so far. */
struct descent {
	const struct opening *opening;
	struct parser parser;
	struct shape row;
	struct shape next; /* under row's separator; width 0 at the end */
	size_t passed;

	size_t max_filled[256]; /* by separator */
	bool only_comments, saw_type_line, saw_data;
	bool only_padded; /* each row had one filled cell among empty ones */
	struct shape first_of_run; /* a run is rows that fit each other */
	size_t run;
};

size_t
count_values(const struct text *cells, size_t count)
{
	struct numeral numeral;
	size_t values = 0;

	for (size_t i = 0; i < count; i++)
		values += numeral_parse(cells[i], '.', &numeral) ||
		    numeral_parse(cells[i], ',', &numeral) ||
		    looks_like_date(cells[i]);
	return values;
}

size_t
row_values(const struct row *row)
{
	size_t values = 0;

	for (size_t i = 0; i < row->count; i++) {
		const struct text cell = row_cell(row, i);

		values += count_values(&cell, 1);
	}
	return values;
}

size_t
count_year_names(const struct row *row)
{
	size_t names = 0, run = 0, before = 0, year = 0;

	for (size_t i = 0; i < row->count; i++, before = year) {
		if (!text_to_size(row_cell(row, i), &year) || year < 1800 ||
		    year > 2200)
			year = 0;
		run = year == 0 ? 0 : year == before + 1 ? run + 1 : 1;
		names += run == 2 ? 2 : run > 2;
	}
	return names;
}

/* Describes the first row at or after `pos` that has any content. */
static struct shape
read_shape(struct descent *d, struct file_position pos, char separator)
{
	const struct table_options *const options = d->opening->options;
	const struct row *const row = &d->parser.row;
	struct shape shape = { .dialect = { .separator = separator,
				   .split = true,
				   .spaced = separator != ' ',
				   .quotes = options->quotes } };

	dialect_start_parser(shape.dialect, &d->parser, options->max_row);
	for (;; shape.after_blank = true) {
		shape.start = pos;
		if (!try_peek_row(d->opening->source, &d->parser, &pos))
			return shape;
		if ((shape.filled = row_filled_cells(row)) > 0 || row->quoted)
			break;
	}
	struct text first = trim_spaces(row_cell(row, 0));

	shape.end = pos;
	shape.width = row->broken == NONE ? row->count : 1;
	shape.filled = MIN(shape.filled, shape.width);
	shape.values = row_values(row) - count_year_names(row);
	shape.comment = row_is_comment(row);
	shape.type_line = text_starts(first, "#TYPE ");
	shape.starts_with_value = count_values(&first, 1) > 0;
	shape.is_label = text_take_end(&first, ":");
	shape.ends_empty = is_blank(row_cell(row, row->count - 1));
	shape.is_prose = row->count > 1 && row->spaces == row->count - 1;
	return shape;
}

/* Returns a bit for each separator that the next row has outside quotes. */
static unsigned
separators_at(struct descent *d, struct file_position pos)
{
	const struct opening *const opening = d->opening;

	parser_start(
	    &d->parser, opening->separators, true, opening->options->max_row);
	d->parser.quotes = opening->options->quotes;
	return peek_filled_row(opening->source, &d->parser, &pos) ?
	    d->parser.row.separators :
	    0;
}

/*
 * Describes the next row under the separator that gives the most cells. The
 * comma comes first and so loses a tie, since it may be a decimal mark.
 */
static struct shape
read_widest(struct descent *d, struct file_position pos)
{
	const char *const separators = d->opening->separators;
	const unsigned held = separators_at(d, pos);
	struct shape best = { 0 };

	for (size_t i = 0; separators[i] != '\0'; i++) {
		if (held != 0 ? (held >> i & 1) == 0 : i > 0)
			continue;
		const struct shape shape = read_shape(d, pos, separators[i]);

		if (shape.width >= best.width)
			best = shape;
	}
	return best;
}

static bool
next_fits(const struct descent *d)
{
	return d->next.width == d->row.width && !d->next.comment;
}

static void
move_to(struct descent *d, struct file_position pos)
{
	d->row = read_widest(d, pos);
	if (d->row.width == 0)
		return;
	d->next = d->row.width > 1 ?
	    read_shape(d, d->row.end, d->row.dialect.separator) :
	    read_widest(d, d->row.end);
}

static void
start_descent(struct descent *d, const struct opening *opening)
{
	*d = (struct descent){
		.opening = opening, .only_comments = true, .only_padded = true
	};
	move_to(d, opening->start);
}

/* Lines such as "Account:,123" may fit each other, and still be no table. */
static bool
run_is_data(const struct descent *d)
{
	const struct shape *const first = &d->first_of_run;

	if (d->row.width == 1)
		return d->run >= 3 && d->row.starts_with_value;
	return d->row.filled > 1 &&
	    (d->row.starts_with_value ||
		(d->run >= 3 && first->values == 0 && !first->is_label));
}

/* Adds the current row to the summary, and moves to the next row. */
static void
advance(struct descent *d)
{
	const struct shape row = d->row;
	const bool fits = next_fits(d) && !row.comment;
	size_t *const max =
	    &d->max_filled[(unsigned char)row.dialect.separator];

	if (d->run++ == 0)
		d->first_of_run = row;
	if (d->run >= 2)
		d->saw_data |= run_is_data(d) ||
		    (!fits && !d->next.after_blank && row.filled > 1 &&
			!row.is_label);
	if (!fits)
		d->run = 0;
	if (!row.comment)
		*max = MAX(*max, row.filled);
	d->only_comments &= row.comment;
	d->only_padded &= row.filled == 1 && row.width > 1;
	d->saw_type_line |= row.type_line;
	d->passed++;
	move_to(d, row.end);
}

static bool
can_be_header(const struct descent *d)
{
	const struct shape *const row = &d->row;
	const bool over_values = next_fits(d) && d->next.values > 0;

	if (row->values > 0 || row->starts_with_value ||
	    row->filled <= d->max_filled[(unsigned char)row->dialect.separator])
		return false;
	if (row->filled == 1)
		return d->only_comments && row->width == 1 && !row->comment &&
		    (over_values || d->saw_type_line);
	if (over_values)
		return true;
	if (row->comment || row->is_prose)
		return false;
	return d->only_comments ?
	    next_fits(d) || d->next.width == 0 :
	    next_fits(d) && (row->after_blank || d->only_padded);
}

/* Whether the row and the next look like the start of a table. */
static bool
starts_table(const struct descent *d)
{
	const struct shape *const row = &d->row;

	if (!next_fits(d))
		return false;
	if (row->width == 1)
		return !row->comment || d->next.starts_with_value;
	return d->next.starts_with_value ||
	    !(row->filled == 1 || row->is_label ||
		(row->ends_empty && d->next.after_blank));
}

/*
 * Whether the row is as wide as the next and fills its last cell. A title
 * leaves the last cell empty, whereas a header may leave only the first empty.
 */
static bool
spans_next(const struct descent *d)
{
	return d->row.width > 1 && next_fits(d) && !d->row.ends_empty &&
	    !d->row.comment;
}

bool
find_header_below(const struct opening *opening, struct file_position *pos)
{
	const bool may_wait = source_is_file(opening->source);
	struct descent d;
	bool found = false;

	for (start_descent(&d, opening);
	     d.row.width > 0 && d.passed < SEARCHED_ROWS && !d.saw_data;
	     advance(&d)) {
		if (d.passed == 0 && spans_next(&d))
			break;
		found = d.passed > 0 && can_be_header(&d);
		if (found || (!may_wait && starts_table(&d)))
			break;
	}
	*pos = d.row.start;
	parser_free(&d.parser);
	return found;
}

bool
has_data_above(const struct opening *opening, size_t line)
{
	struct descent d;

	for (start_descent(&d, opening);
	     d.row.width > 0 && d.row.start.line < line && !d.saw_data;)
		advance(&d);
	parser_free(&d.parser);
	return d.saw_data;
}
