#include "value/instant.h"
#include "value/format.h"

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

void
instant_format(struct buffer *out, struct instant instant)
{
	const uint64_t fraction = instant.fraction;
	const struct amount number = fraction == 0 ?
	    amount_exact(instant.whole, 0) :
	    amount_exact(
		(int128)instant.whole * EXACT_LIMIT + fraction, EXACT_DIGITS);

	if (instant.grain == GRAIN_NUMBER)
		format_amount(out, &number, '.');
	else if (instant.grain != GRAIN_MISSING)
		date_format(out,
		    (struct date){ .seconds = instant.whole,
			.nanos = (int32_t)(fraction / SECOND_NANOS),
			.grain = instant.grain });
}
