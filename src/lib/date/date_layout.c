/* Building the layout of a timestamp. */

#include "lib/date/date_layout.h"

/* The greatest digit that each position of a clock may have. */
static const char greatest[] = "29:59:59.999999999";

/*
 * Returns the index two bytes before the clock's first colon, or NONE. Other
 * colons do not count: the one after the year in Apache's logs, the one in an
 * offset, and any in a remark in brackets.
 */
static size_t
find_clock(struct text text)
{
	size_t digits = 0;

	for (size_t i = 0; i < text.len && text.data[i] != '('; i++) {
		if (text.data[i] == ':' && digits != 4) {
			const bool is_offset = i > digits &&
			    (text.data[i - digits - 1] == '+' ||
				text.data[i - digits - 1] == '-');

			return is_offset || i < 2 ? NONE : i - 2;
		}
		digits = is_digit(text.data[i]) ? digits + 1 : 0;
	}
	return NONE;
}

static size_t
clock_length(struct text clock, enum grain grain)
{
	size_t len = sizeof("09:30:15.") - 1;

	if (grain < GRAIN_FRACTION)
		return (grain == GRAIN_MINUTE ? sizeof("09:30") :
						sizeof("09:30:15")) -
		    1;
	while (len < clock.len && is_digit(clock.data[len]))
		len++;
	return len;
}

void
layout_learn(struct date_layout *layout, struct text text, struct date date)
{
	unsigned char model[LAYOUT_SIZE] = { 0 }, limits[LAYOUT_SIZE];
	char mask[sizeof(greatest)] = { 0 };

	if (date.grain < GRAIN_MINUTE || text.len > LAYOUT_SIZE)
		return;
	const size_t start = find_clock(text);

	if (start == NONE)
		return;
	const struct text clock = text_after(text, start);
	const size_t len = clock_length(clock, date.grain);

	/* 24:00 and a leap second are special cases, so cannot be models. */
	if (len >= sizeof(greatest) || len > clock.len ||
	    text_starts(clock, "24") ||
	    (date.grain > GRAIN_MINUTE && clock.data[6] == '6'))
		return;

	/* An hour of one digit, or on the 12-hour clock, stays fixed. */
	const bool hour_varies =
	    is_digit(clock.data[0]) && !text_has_any(clock, "AaPp");

	memcpy(model, text.data, text.len);
	memset(limits, UINT8_MAX, sizeof(limits));
	memset(limits, 0, text.len);
	for (size_t i = hour_varies ? 0 : 3; i < len; i++)
		if (is_digit(greatest[i])) {
			model[start + i] = '0';
			limits[start + i] = (unsigned char)(greatest[i] - '0');
			mask[i] = 0x0f;
		}
	*layout = (struct date_layout){ .len = text.len,
		.clock = start,
		.clock_mask = load64(mask),
		.fraction_mask = load64(mask + 9),
		.ninth_mask = mask[17],
		.base = date };
	for (size_t i = 0; i < LAYOUT_SIZE; i++) {
		model[i] ^= 0x80;
		limits[i] ^= 0x80;
	}
	memcpy(layout->model, model, sizeof(model));
	memcpy(layout->limits, limits, sizeof(limits));
	layout->base.seconds -=
	    clock_seconds(load64(clock.data) & load64(mask));
}

/* Whether the layout and the pattern agree on the model, set to `clock`. */
static bool
agree_at(const struct date_layout *layout, const struct date_pattern *pattern,
    const char *clock)
{
	char text[LAYOUT_SIZE + PADDING] = { 0 };
	struct text cell = { text, layout->len };
	struct date fast, stated;

	for (size_t i = 0; i < cell.len; i++)
		text[i] = layout->limits[i / 16][i % 16] == INT8_MIN ?
		    (char)(layout->model[i / 16][i % 16] ^ 0x80) :
		    clock[i - layout->clock];
	if (!layout_read(layout, cell, &fast))
		return false;
	if (text_take(&cell, "\""))
		cell.len--;
	return date_pattern_read(pattern, cell, &stated) == PATTERN_DATE &&
	    date_compare(fast, stated) == 0 && fast.offset == stated.offset &&
	    fast.grain == stated.grain && fast.zoned == stated.zoned;
}

/* Only hours, minutes and seconds, in that order, agree at both times. */
bool
layout_suits(
    const struct date_layout *layout, const struct date_pattern *pattern)
{
	return layout->len <= LAYOUT_SIZE &&
	    agree_at(layout, pattern, "00:00:00.000000000") &&
	    agree_at(layout, pattern, "23:58:57.123456789");
}
