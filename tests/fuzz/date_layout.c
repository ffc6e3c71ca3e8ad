/*
 * Three lines: a --date-format or nothing, a model, and bits to flip in the
 * model to make a neighbour. If the neighbour matches the layout, the general
 * parser must give the same date.
 */

#include "lib/date/date_layout.h"
#include "harness.h"
#include "lib/date/date_parse.h"

static bool
read_slowly(
    const struct date_pattern *pattern, struct text text, struct date *date)
{
	bool order_matters;

	return pattern != NULL ?
	    date_pattern_read(pattern, text, date) == PATTERN_DATE :
	    date_parse(text, false, date, &order_matters);
}

void
fuzz(struct text input)
{
	const struct text format = take_line(&input), model = take_line(&input);
	struct date_pattern compiled;
	const struct date_pattern *const pattern =
	    date_pattern_compile(&compiled, format.data) == NULL ? &compiled :
								   NULL;
	struct date_layout layout = NO_LAYOUT;
	char neighbour[LAYOUT_SIZE + PADDING] = { 0 };
	const struct text cell = { neighbour, MIN(model.len, LAYOUT_SIZE) };
	struct date date, fast;

	if (text_has(model, '"') || !read_slowly(pattern, model, &date))
		return;
	layout_learn(&layout, model, date);
	if (pattern != NULL && !layout_suits(&layout, pattern))
		return;
	for (size_t i = 0; i < cell.len; i++)
		neighbour[i] = (char)(model.data[i] ^
		    (i < input.len ? input.data[i] & 0x0f : 0));
	if (!layout_read(&layout, cell, &fast))
		return;
	REQUIRE(read_slowly(pattern, cell, &date));
	REQUIRE(date_compare(fast, date) == 0 && fast.offset == date.offset &&
	    fast.grain == date.grain && fast.zoned == date.zoned);
}
