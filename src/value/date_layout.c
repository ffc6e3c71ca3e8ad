#include "value/date_layout.h"

#define LEAST_CLOCK (sizeof("09:30") - 1)

/* Where a two-digit hour starts, or NONE. Apache has a colon after its year. */
static size_t
find_clock(struct text text)
{
	size_t digits = 0;

	for (size_t i = 0; i < text.len; i++) {
		if (text.data[i] == ':' && digits != 4)
			return digits == 2 ? i - 2 : NONE;
		digits = is_digit(text.data[i]) ? digits + 1 : 0;
	}
	return NONE;
}

static bool
is_in_clock(char c)
{
	return is_digit(c) || c == ':' || c == '.' || c == ',';
}

void
layout_learn(struct date_layout *layout, struct text text, struct date date,
    enum day_order order)
{
	const size_t start =
	    date.grain >= GRAIN_MINUTE ? find_clock(text) : NONE;
	size_t end = start;
	struct date time = { 0 };
	int32_t day;

	if (start < 8 || start > sizeof(layout->head))
		return;
	while (end < text.len && is_in_clock(text.data[end]))
		end++;
	const struct text clock = { text.data + start, end - start };
	const struct text tail = text_after(text, end);
	const char mark = text_has(clock, ',') ? ',' : '.';

	/* With AM or PM, the clock alone does not give the time. */
	if (tail.len > 8 || text_has_any(tail, "AaPp") ||
	    !fast_clock(clock, mark, &time))
		return;
	*layout = (struct date_layout){
		.head = { load64(text.data), load64(clock.data - 8) },
		.tail = load64(tail.data) & first_bytes(tail.len),
		.tail_mask = first_bytes(tail.len),
		.head_len = start,
		.tail_len = tail.len,
		.least_len = start + LEAST_CLOCK + tail.len,
		.midnight = { date.seconds - time.seconds, 0, date.offset,
		    .zoned = date.zoned },
		.mark = mark,
		.in_figures = fast_day(text_head(text, start - 1), order, &day),
	};
}
