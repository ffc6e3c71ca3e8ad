/* Converting, subtracting and printing instants. */

#include "lib/value/instant.h"

bool
instant_of_numeral(const struct numeral *numeral, struct instant *instant)
{
	int128 whole, units;

	numeral_floor(numeral, 0, &whole);
	if (whole > INT64_MAX || whole < INT64_MIN)
		return false;
	numeral_floor(numeral, EXACT_DIGITS, &units);
	*instant = instant_at((int64_t)whole,
	    (uint64_t)(units - whole * EXACT_LIMIT), GRAIN_NUMBER);
	return true;
}

static int64_t
wall_clock(struct instant instant)
{
	return date_local(date_at(instant.whole, GRAIN_SECOND));
}

int128
instant_distance(struct instant from, struct instant to)
{
	const int128 whole =
	    zone_is_set && (from.grain <= GRAIN_DAY || to.grain <= GRAIN_DAY) ?
	    wall_clock(to) - wall_clock(from) :
	    (int128)to.whole - from.whole;

	return whole * EXACT_LIMIT + (uint64_t)to.fraction -
	    (uint64_t)from.fraction;
}

struct value
instant_value(struct instant instant)
{
	const uint64_t fraction = instant.fraction;

	if (instant.grain == GRAIN_MISSING)
		return NO_VALUE;
	if (instant.grain != GRAIN_NUMBER)
		return value_of_date((struct date){ .seconds = instant.whole,
		    .nanos = (int32_t)(fraction / SECOND_NANOS),
		    .grain = instant.grain });
	if (fraction == 0)
		return value_of_wide(wide_exact(instant.whole, 0));
	return value_of_wide(wide_exact(
	    (int128)instant.whole * EXACT_LIMIT + fraction, EXACT_DIGITS));
}

void
instant_format(struct buffer *out, struct instant instant)
{
	const struct value value = instant_value(instant);

	value_format(out, &value, (struct notation){ NONE, .mark = '.' });
}
