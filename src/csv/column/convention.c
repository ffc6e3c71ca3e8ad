#include "csv/column/convention.h"
#include "lib/date/date_parse.h"
#include "lib/unicode/unicode.h"

static bool
reads_as(enum type type, struct text cell, enum way way, bool *way_matters)
{
	struct numeral numeral;
	struct date date;

	if (type == TYPE_DATE)
		return date_parse(cell, way == WAY_MDY, &date, way_matters);
	if (!numeral_parse_any(cell, decimal_mark(way), &numeral))
		return false;
	*way_matters = numeral.marked;
	return true;
}

enum way
ways_to_read(enum type type, struct text cell)
{
	bool way_matters;
	const bool first = reads_as(type, cell, WAY_POINT, &way_matters);

	if (first && !way_matters)
		return WAY_EITHER;
	if (reads_as(type, cell, WAY_COMMA, &way_matters))
		return first ? WAY_AMBIGUOUS : WAY_COMMA;
	return first ? WAY_POINT : WAY_NONE;
}

static bool
has_either(struct text cell, char one, char other)
{
	for (size_t i = 0; i < cell.len; i++)
		if (cell.data[i] == one || cell.data[i] == other)
			return true;
	return false;
}

/* A quick way to pass over the commonest cells that settle nothing. */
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

enum way
only_way(const struct table *table, enum type type, struct text cell)
{
	if (is_plainly_neutral(type, cell) ||
	    is_missing(cell, &table->options->missing))
		return WAY_NONE;
	const enum way way = ways_to_read(type, cell);

	return is_one_way(way) ? way : WAY_NONE;
}

enum way
usual_way(struct dialect dialect, struct text cell)
{
	const char family = dialect_family(dialect);

	if (text_has(cell, '.'))
		return family == ';' ? WAY_NONE : WAY_POINT;
	if (family == '\t')
		return WAY_NONE;
	return family == ';' ? WAY_COMMA : WAY_POINT;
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
		return TYPE_UNKNOWN;
	if (is_usual_numeral(cell))
		return TYPE_NUMBER;
	return is_date(cell) ? TYPE_DATE : TYPE_TEXT;
}
