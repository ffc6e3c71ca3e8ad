#include <stdlib.h>

#include "value/date.h"

const uint8_t month_lengths[16] = { 0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31,
	30, 31 };

static int64_t
floor_divide(int64_t value, int64_t unit)
{
	return value / unit - (value % unit < 0);
}

struct civil
civil_from_days(int64_t days)
{
	const int quarter_days = 4 * (int)(days + 865565) + 3;
	const int in_century = quarter_days % 146097 | 3;
	const int day_of_year = in_century % 1461 / 4;
	const int month = (5 * day_of_year + 2) / 153;

	return (struct civil){
		.year = quarter_days / 146097 * 100 + in_century / 1461 - 400 +
		    (month >= 10),
		.month = (month + 2) % 12 + 1,
		.day = day_of_year - (153 * month + 2) / 5 + 1,
	};
}

struct date
date_cut(struct date date, enum grain grain)
{
	int64_t day = floor_divide(date_local(date), DAY_SECONDS);

	if (grain == GRAIN_HOUR)
		return (struct date){
			.seconds = floor_divide(date.seconds, 3600) * 3600,
			.grain = GRAIN_HOUR
		};
	if (grain == GRAIN_WEEK)
		day =
		    floor_divide(day + 3, 7) * 7 - 3; /* day 0 was a Thursday */
	else if (grain != GRAIN_DAY) {
		struct civil c = civil_from_days(day);

		c.day = 1;
		if (grain == GRAIN_QUARTER)
			c.month -= (c.month - 1) % 3;
		else if (grain == GRAIN_YEAR)
			c.month = 1;
		day = civil_to_days(c);
	}
	return (struct date){ .seconds = day * DAY_SECONDS,
		.grain = (uint8_t)grain };
}

int64_t
date_span(struct date date)
{
	struct date later = date;

	switch (date.grain) {
	case GRAIN_QUARTER:
	case GRAIN_MONTH:
		later.seconds += (int64_t)DAY_SECONDS *
		    (date.grain == GRAIN_MONTH ? 31 : 92);
		return date_cut(later, date.grain).seconds - date.seconds;
	case GRAIN_DAY:
		return DAY_SECONDS;
	case GRAIN_HOUR:
		return 3600;
	case GRAIN_MINUTE:
		return 60;
	default:
		return date.grain == GRAIN_SECOND;
	}
}

static void
add_field(struct buffer *out, const char *before, int value, size_t width)
{
	buffer_add_string(out, before);
	char *const to = buffer_room(out, width);

	for (size_t i = width; i-- > 0; value /= 10)
		to[i] = (char)('0' + value % 10);
	out->len += width;
}

static void
format_clock(struct buffer *out, int64_t seconds, struct date date)
{
	const int64_t day = floor_divide(seconds, DAY_SECONDS);
	const int time = (int)(seconds - day * DAY_SECONDS);
	const struct civil c = civil_from_days(day);

	add_field(
	    out, c.year < 0 ? "-" : "", abs(c.year), c.year > 9999 ? 5 : 4);
	if (date.grain == GRAIN_QUARTER)
		add_field(out, "-Q", (c.month + 2) / 3, 1);
	if (date.grain >= GRAIN_MONTH)
		add_field(out, "-", c.month, 2);
	if (date.grain >= GRAIN_WEEK)
		add_field(out, "-", c.day, 2);
	if (date.grain >= GRAIN_HOUR) {
		add_field(out, "T", time / 3600, 2);
		add_field(out, ":", time / 60 % 60, 2);
		add_field(out, ":", time % 60, 2);
	}
	if (date.nanos != 0) {
		add_field(out, ".", date.nanos, 9);
		while (out->data[out->len - 1] == '0')
			out->len--;
	}
}

void
date_format(struct buffer *out, struct date date)
{
	format_clock(out, date.seconds, date);
	if (date.grain >= GRAIN_HOUR)
		buffer_add_byte(out, 'Z');
}

void
date_format_local(struct buffer *out, struct date date)
{
	format_clock(out, date_local(date), date);
	if (date.offset != 0) {
		add_field(
		    out, date.offset < 0 ? "-" : "+", abs(date.offset) / 60, 2);
		add_field(out, ":", abs(date.offset) % 60, 2);
	} else if (date.zoned)
		buffer_add_byte(out, 'Z');
}
