/* Compares two sides as times, numbers, dates or text, in that order. */

#include <math.h>

#include "csv/column/values.h"
#include "lib/base/doubt.h"
#include "lib/date/date_parse.h"
#include "lib/date/duration.h"
#include "query/expr/compare.h"
#include "query/expr/convert.h"

/* Doubles with a larger relative difference are sure to print differently. */
#define VISIBLE_GAP 1e-13

int
compare_as_printed(struct wide_decimal a, struct wide_decimal b)
{
	if (!a.inexact && !b.inexact)
		return wide_compare(a, b);
	const double x = wide_to_double(a), y = wide_to_double(b);

	if (!isfinite(x - y) || fabs(x - y) > VISIBLE_GAP * fabs(x))
		return ORDER(x, y);
	return wide_compare(wide_to_15_digits(x), wide_to_15_digits(y));
}

/*
 * Like side_date, gives a missing value if the side has another type, and
 * returns false on a cell error.
 */
static bool
side_number(const struct comparer *c, size_t row, struct compared_side side,
    struct value *number)
{
	struct number cell;

	*number = NO_VALUE;
	if (side.value == NULL) {
		if (!read_number(c->batch, row, side.column, LENIENT, &cell))
			return false;
		if (cell.kind != NUMBER_MISSING)
			*number = value_of_wide(wide_of(cell));
	} else if (side.value->type == TYPE_NUMBER)
		*number = *side.value;
	else if (side.value->type == TYPE_TEXT &&
	    is_usual_numeral(side.value->text) &&
	    number_of_text(c->table, side.value->text, &number->number) ==
		CONVERTED)
		number->type = TYPE_NUMBER;
	return true;
}

static bool
side_date(const struct comparer *c, size_t row, struct compared_side side,
    struct date *date)
{
	if (side.value == NULL)
		return read_date(c->batch, row, side.column, LENIENT, date);
	if (side.value->type == TYPE_DATE)
		*date = side.value->date;
	else if (date_of_text(c->table,
		     spell_value(c->scratch, side.value, '.'),
		     date) != CONVERTED)
		*date = (struct date){ .grain = GRAIN_MISSING };
	return true;
}

/* A quick test, since the number parser is slow to reject an ISO date. */
static bool
is_plainly_date(const struct comparer *c, size_t row, struct compared_side side)
{
	struct date date;

	return side.value == NULL ?
	    date_parse_simple(cell_text(c->batch, row, side.column), &date) :
	    side.value->type == TYPE_DATE;
}

/*
 * Spells a side that is a number. Returns false for a computed double, whose
 * digits are not known. The spelling may point into the scratch.
 */
static bool
side_numeral(const struct comparer *c, size_t row, struct compared_side side,
    struct numeral *numeral)
{
	if (side.value == NULL)
		*numeral = spelling_of(c->batch, row, side.column);
	else if (side.value->type == TYPE_TEXT)
		return numeral_parse(side.value->text, '.', numeral);
	else
		return !side.value->number.inexact &&
		    numeral_parse(
			spell_value(c->scratch, side.value, '.'), '.', numeral);
	return true;
}

/*
 * Returns COMPARED_UNORDERED unless both sides are numbers. Two cells that are
 * too long to be exact are compared by their digits, and so are whole numbers.
 */
static enum comparison
as_numbers(const struct comparer *c, size_t row, struct compared_side a,
    struct compared_side b)
{
	struct value x, y;
	struct numeral first, second;

	if (is_plainly_date(c, row, a))
		return COMPARED_UNORDERED;
	if (!side_number(c, row, a, &x) || !side_number(c, row, b, &y))
		return COMPARED_CELL_ERROR;
	if (x.type == TYPE_NONE || y.type == TYPE_NONE)
		return COMPARED_UNORDERED;
	if ((x.number.inexact || y.number.inexact) &&
	    side_numeral(c, row, a, &first) &&
	    side_numeral(c, row, b, &second) &&
	    ((a.value == NULL && b.value == NULL) ||
		(first.scale <= 0 && second.scale <= 0)))
		return comparison_of(numeral_compare(&first, &second));
	return comparison_of(compare_as_printed(x.number, y.number));
}

/*
 * Returns COMPARED_UNORDERED unless both sides are dates. A date against a cell
 * such as 45678, which may be a spreadsheet's day number, is a cell error.
 */
static enum comparison
as_dates(const struct comparer *c, size_t row, struct compared_side a,
    struct compared_side b)
{
	struct date x, y;

	if (!side_date(c, row, a, &x) || !side_date(c, row, b, &y))
		return COMPARED_CELL_ERROR;
	if (x.grain != GRAIN_MISSING && y.grain != GRAIN_MISSING)
		return compare_dates(c, x, y);
	const struct compared_side other = x.grain == GRAIN_MISSING ? a : b;

	if (x.grain == y.grain || other.value != NULL ||
	    !looks_like_serial(cell_text(c->batch, row, other.column)) ||
	    cell_is_missing(c->batch, row, other.column))
		return COMPARED_UNORDERED;
	batch_fail(c->batch, CELL_BAD_DATE, row, other.column, NULL);
	return COMPARED_CELL_ERROR;
}

/* Appends the side's text in normal form. Returns true if it is missing. */
static bool
add_side(const struct comparer *c, size_t row, struct compared_side side)
{
	if (side.value != NULL && side.value->type != TYPE_TEXT) {
		value_format(c->scratch, side.value,
		    (struct notation){
			.decimals = NONE, .local = true, .mark = '.' });
		return !c->missing_is_text && side.value->type == TYPE_NONE;
	}
	const struct text text = side.value == NULL ?
	    cell_text(c->batch, row, side.column) :
	    side.value->text;

	add_normal(c->scratch, text, c->form);
	return !c->missing_is_text &&
	    is_missing(text, &c->table->options->missing);
}

/* Reads a length of time such as 26:00, or a time of day such as 9:30 PM. */
static bool
side_time(const struct comparer *c, size_t row, struct compared_side side,
    int128 *nanos)
{
	struct date time;

	if (side.value != NULL && side.value->type != TYPE_TEXT)
		return false;
	const struct text text = side.value == NULL ?
	    cell_text(c->batch, row, side.column) :
	    side.value->text;

	if (!text_has(text, ':'))
		return false;
	if (elapsed_parse(text, nanos))
		return true;
	if (!time_parse(text, &time))
		return false;
	*nanos = (int128)time.seconds * SECOND_NANOS + time.nanos;
	return true;
}

static bool
is_number(const struct comparer *c, size_t row, struct compared_side side)
{
	if (side.value == NULL)
		return is_usual_numeral(cell_text(c->batch, row, side.column));
	return side.value->type == TYPE_NUMBER ||
	    (side.value->type == TYPE_TEXT &&
		is_usual_numeral(side.value->text));
}

const struct value *
text_against_number(const struct comparer *c, const struct value values[2])
{
	for (size_t i = 0; c->ordered && !c->quoted && i < 2; i++)
		if (values[i].type == TYPE_TEXT &&
		    !is_usual_numeral(values[i].text) &&
		    is_number(
			c, 0, (struct compared_side){ NONE, &values[!i] }))
			return &values[i];
	return NULL;
}

/* Notes the first row in which just one of two texts is a number. */
static void
note_mixed_types(const struct comparer *c, size_t row, struct compared_side a,
    struct compared_side b)
{
	struct suspect_cell *const first = &c->batch->text_against_number;

	if (row >= first->row || has_doubted(DOUBT_TEXT_AGAINST_NUMBER))
		return;
	const bool numeric = is_number(c, row, a);

	if (numeric != is_number(c, row, b))
		*first =
		    (struct suspect_cell){ row, numeric ? b.column : a.column };
}

enum comparison
compare_sides(const struct comparer *c, size_t row, struct compared_side a,
    struct compared_side b)
{
	int128 x, y;

	if (!c->literal && side_time(c, row, a, &x) && side_time(c, row, b, &y))
		return comparison_of(ORDER(x, y));
	enum comparison typed =
	    c->as_text ? COMPARED_UNORDERED : as_numbers(c, row, a, b);

	if (typed == COMPARED_UNORDERED && !c->as_text)
		typed = as_dates(c, row, a, b);
	if (typed != COMPARED_UNORDERED)
		return typed;
	c->scratch->len = 0;
	if (add_side(c, row, a))
		return COMPARED_UNORDERED;
	const size_t len = c->scratch->len;

	if (add_side(c, row, b))
		return COMPARED_UNORDERED;
	if (c->ordered && !c->as_text && !c->quoted && c->batch != NULL)
		note_mixed_types(c, row, a, b);
	return comparison_of(
	    text_compare(text_head(buffer_text(c->scratch), len),
		buffer_since(c->scratch, len)));
}
