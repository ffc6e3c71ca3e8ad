/*
 * The first line is a model, and the second is XORed with it to make a
 * neighbour. If that fits the layout, it must be what date_parse makes of it.
 */

#include "value/date_layout.h"
#include "harness.h"
#include "value/date_parse.h"

void
fuzz(struct text input)
{
	const struct text model = take_line(&input);
	struct date_layout layout = NO_LAYOUT;
	char neighbour[LAYOUT_SIZE + PADDING] = { 0 };
	const struct text cell = { neighbour, MIN(model.len, LAYOUT_SIZE) };
	struct date date, fast;
	bool order_matters;

	if (!date_parse(model, false, &date, &order_matters))
		return;
	layout_learn(&layout, model, date);
	for (size_t i = 0; i < cell.len; i++)
		neighbour[i] = (char)(model.data[i] ^
		    (i < input.len ? input.data[i] & 0x0f : 0));
	if (!layout_read(&layout, cell, &fast))
		return;
	REQUIRE(date_parse(cell, false, &date, &order_matters));
	REQUIRE(date_compare(fast, date) == 0 && fast.offset == date.offset &&
	    fast.grain == date.grain && fast.zoned == date.zoned);
}
