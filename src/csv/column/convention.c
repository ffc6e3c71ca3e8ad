/* Classifies a cell by parsing it under both conventions. */

#include "csv/column/convention.h"
#include "lib/base/error.h"
#include "lib/date/date_parse.h"
#include "lib/unicode/unicode.h"

static bool
reads_as(
    enum type type, struct text cell, enum convention convention, bool *matters)
{
	struct numeral numeral;
	struct date date;

	if (type == TYPE_DATE)
		return date_parse(
		    cell, convention == CONVENTION_MDY, &date, matters);
	if (!numeral_parse_any(cell, mark_character(convention), &numeral))
		return false;
	*matters = numeral.marked;
	return true;
}

enum convention
cell_convention(enum type type, struct text cell)
{
	const enum convention one = first_convention(type),
			      other = other_convention(one);
	bool matters;
	const bool as_one = reads_as(type, cell, one, &matters);

	if (as_one && !matters)
		return CONVENTION_EITHER;
	if (reads_as(type, cell, other, &matters))
		return as_one ? CONVENTION_AMBIGUOUS : other;
	return as_one ? one : CONVENTION_NONE;
}

static bool
has_either(struct text cell, char one, char other)
{
	for (size_t i = 0; i < cell.len; i++)
		if (cell.data[i] == one || cell.data[i] == other)
			return true;
	return false;
}

/* A quick test that passes over the commonest cells that decide nothing. */
static bool
is_plainly_neutral(enum type type, struct text cell)
{
	if (cell.len <= 8 && non_digits(digit_word(cell)) == 0)
		return true;
	if (type == TYPE_NUMBER)
		return !has_either(cell, '.', ',');
	return cell.len <= 4 ||
	    non_digits(digit_word(text_head(cell, 4))) == 0 ||
	    cell.data[2] == '.' || !has_either(cell, '/', '-');
}

enum convention
decisive_convention(const struct table *table, enum type type, struct text cell)
{
	if (is_plainly_neutral(type, cell) ||
	    is_missing(cell, &table->options->missing))
		return CONVENTION_NONE;
	const enum convention convention = cell_convention(type, cell);

	return is_decisive(convention) ? convention : CONVENTION_NONE;
}

enum convention
default_decimal_mark(struct dialect dialect, struct text cell)
{
	const char family = dialect_family(dialect);

	if (text_has(cell, '.'))
		return family == ';' ? CONVENTION_NONE : CONVENTION_POINT;
	if (family == '\t')
		return CONVENTION_NONE;
	return family == ';' ? CONVENTION_COMMA : CONVENTION_POINT;
}

bool
looks_like_serial(struct text cell)
{
	struct numeral numeral;

	return numeral_parse_plain(trim_spaces(cell), &numeral) &&
	    !numeral.negative && numeral.count - numeral.scale == 5;
}

enum type
type_of(const struct table *table, struct text cell)
{
	if (is_usual_missing(cell, &table->options->missing))
		return TYPE_NONE;
	if (is_usual_numeral(cell))
		return TYPE_NUMBER;
	return looks_like_date(cell) ? TYPE_DATE : TYPE_TEXT;
}

bool
date_argument_parse(struct text text, struct date *date)
{
	const enum convention convention = cell_convention(TYPE_DATE, text);
	const enum date_order order = date_settings.order;
	bool order_matters;

	if (convention == CONVENTION_AMBIGUOUS && order != ORDER_DMY &&
	    order != ORDER_MDY)
		die_usage("\"%s\" can be read day first or month first; write "
			  "it as YYYY-MM-DD, or give --date-order",
		    SHOW(text));
	return convention != CONVENTION_NONE &&
	    date_parse(text,
		convention == CONVENTION_AMBIGUOUS ?
		    order == ORDER_MDY :
		    convention == CONVENTION_MDY,
		date, &order_matters);
}

bool
year_argument_parse(struct text text, struct date *date)
{
	size_t year;

	if (text.len != 4 || !text_to_size(text, &year) ||
	    !date_of_civil((struct civil){ (int)year, 1, 1 }, date))
		return false;
	*date = date_cut(*date, GRAIN_YEAR);
	return true;
}
