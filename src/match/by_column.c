/* Conditions whose value is a second column. */

#include "match/kinds.h"
#include "value/date_parse.h"

static struct text
add_cell(const struct condition *c, struct batch *batch, size_t row,
    size_t column, struct buffer *out)
{
	return add_normal(out, cell_text(batch, row, column),
	    c->ignore_case && c->test != TEST_PATTERN ? SAME_LETTERS :
							SAME_TEXT);
}

static unsigned
compare_as_numbers(const struct condition *c, struct batch *batch, size_t row)
{
	struct number a, b;

	if (!read_number(batch, row, c->column, LENIENT, &a) ||
	    !read_number(batch, row, c->other, LENIENT, &b))
		return GAVE_UP;
	if (a.kind == NUMBER_MISSING || b.kind == NUMBER_MISSING)
		return UNLIKE;
	if (a.kind == NUMBER_EXACT && b.kind == NUMBER_EXACT)
		return outcome_of_order(number_compare(a, b));
	const struct numeral x = spelling_of(batch, row, c->column);
	const struct numeral y = spelling_of(batch, row, c->other);

	return outcome_of_order(numeral_compare(&x, &y));
}

static unsigned
compare_as_dates(const struct condition *c, struct batch *batch, size_t row)
{
	struct date a, b;

	if (!read_date(batch, row, c->column, LENIENT, &a) ||
	    !read_date(batch, row, c->other, LENIENT, &b))
		return GAVE_UP;
	if (a.grain != GRAIN_MISSING && b.grain != GRAIN_MISSING)
		return outcome_of_order(date_compare(a, b));
	return a.grain == b.grain ||
		refuse_serial(batch, row,
		    a.grain == GRAIN_MISSING ? c->column : c->other) ?
	    UNLIKE :
	    GAVE_UP;
}

static unsigned
column_outcome(const struct condition *c, struct batch *batch, size_t row,
    struct buffer *normal)
{
	unsigned outcome = UNLIKE;
	struct date date;

	if (!c->literal) {
		/* An ISO date is no number, and finding that out the long way
		 * is slow. */
		if (!date_parse_simple(cell_text(batch, row, c->column), &date))
			outcome = compare_as_numbers(c, batch, row);
		if (outcome == UNLIKE)
			outcome = compare_as_dates(c, batch, row);
	}
	if (outcome != UNLIKE ||
	    (c->ordered &&
		(cell_is_missing(batch, row, c->column) ||
		    cell_is_missing(batch, row, c->other))))
		return outcome;
	normal->len = 0;
	const size_t len = add_cell(c, batch, row, c->column, normal).len;
	const struct text other = add_cell(c, batch, row, c->other, normal);

	return outcome_of_order(
	    text_compare(text_head(buffer_text(normal), len), other));
}

bool
apply_columns(const struct condition *c, struct batch *batch,
    struct tester *tester, unsigned char *restrict keep)
{

	for (size_t i = 0; i < batch->count; i++) {
		const unsigned outcome =
		    column_outcome(c, batch, batch->live[i], &tester->normal);

		if (outcome == GAVE_UP)
			return false;
		keep[i] = c->wanted >> outcome & 1;
	}
	return true;
}
