#include <math.h>

#include "csv/column/convention.h"
#include "lib/date/date_parse.h"
#include "query/expr/convert.h"

enum conversion
number_of_text(
    const struct table *table, struct text text, struct wide_decimal *number)
{
	enum way way = ways_to_read(TYPE_NUMBER, text);
	struct numeral numeral;

	if (way == WAY_NONE)
		return UNREADABLE;
	if (table->options->decimal != WAY_NONE)
		way = (enum way)table->options->decimal;
	else if (way == WAY_AMBIGUOUS &&
	    (way = usual_way(table->dialect, text)) == WAY_NONE)
		return AMBIGUOUS;
	if (!numeral_parse_any(text, decimal_mark(way), &numeral))
		return UNREADABLE;
	*number = wide_of(number_from_numeral(&numeral));
	return CONVERTED;
}

enum conversion
date_of_text(const struct table *table, struct text text, struct date *date)
{
	const size_t order = table->options->date_order;
	bool order_matters;

	if (order != WAY_NONE)
		return date_parse(
			   text, order == WAY_MDY, date, &order_matters) ?
		    CONVERTED :
		    UNREADABLE;
	const enum way way = ways_to_read(TYPE_DATE, text);

	if (way == WAY_AMBIGUOUS)
		return AMBIGUOUS;
	return date_parse(text, way == WAY_MDY, date, &order_matters) ?
	    CONVERTED :
	    UNREADABLE;
}

struct text
spell_value(struct buffer *out, const struct value *value, char mark)
{
	out->len = 0;
	value_format(out, value,
	    (struct notation){ .decimals = NONE, .local = true, .mark = mark });
	return buffer_text(out);
}

bool
whole_within(
    struct wide_decimal number, int64_t least, int64_t most, int64_t *whole)
{
	const double real = wide_to_double(sure_digits(number));

	if (real < (double)least || real > (double)most || real != floor(real))
		return false;
	*whole = (int64_t)real;
	return true;
}
