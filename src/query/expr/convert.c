/* Conversions between text, numbers and dates. */

#include <math.h>

#include "csv/column/convention.h"
#include "lib/date/date_parse.h"
#include "query/expr/convert.h"

enum conversion_result
number_of_text(
    const struct table *table, struct text text, struct wide_decimal *number)
{
	enum convention convention = cell_convention(TYPE_NUMBER, text);
	struct numeral numeral;

	if (convention == CONVENTION_NONE)
		return UNREADABLE;
	if (table->options->decimal != CONVENTION_NONE)
		convention = (enum convention)table->options->decimal;
	else if (convention == CONVENTION_AMBIGUOUS &&
	    (convention = default_decimal_mark(table->dialect, text)) ==
		CONVENTION_NONE)
		return AMBIGUOUS;
	if (!numeral_parse_any(text, mark_character(convention), &numeral))
		return UNREADABLE;
	*number = wide_of(number_from_numeral(&numeral));
	return CONVERTED;
}

enum conversion_result
date_of_text(const struct table *table, struct text text, struct date *date)
{
	enum convention order = (enum convention)table->options->date_order;
	bool order_matters;

	if (order == CONVENTION_NONE &&
	    (order = cell_convention(TYPE_DATE, text)) == CONVENTION_AMBIGUOUS)
		return AMBIGUOUS;
	if (!date_parse(text, order == CONVENTION_MDY, date, &order_matters))
		return UNREADABLE;
	return CONVERTED;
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
    struct wide_decimal number, int64_t min, int64_t max, int64_t *whole)
{
	const double real = wide_to_double(round_as_printed(number));

	if (real < (double)min || real > (double)max || real != floor(real))
		return false;
	*whole = (int64_t)real;
	return true;
}
