#include "value/moment.h"
#include "value/format.h"

bool
moment_of_numeral(const struct numeral *numeral, struct moment *moment)
{
	int128 whole, units;

	numeral_floor(numeral, 0, &whole);
	if (whole > INT64_MAX || whole < INT64_MIN)
		return false;
	numeral_floor(numeral, EXACT_DIGITS, &units);
	*moment = moment_at((int64_t)whole,
	    (uint64_t)(units - whole * EXACT_LIMIT), GRAIN_NUMBER);
	return true;
}

void
moment_format(struct buffer *out, struct moment moment)
{
	const uint64_t fraction = moment.fraction;
	const struct amount number = fraction == 0 ?
	    amount_exact(moment.whole, 0) :
	    amount_exact(
		(int128)moment.whole * EXACT_LIMIT + fraction, EXACT_DIGITS);

	if (moment.grain == GRAIN_NUMBER)
		format_amount(out, &number, '.');
	else if (moment.grain != GRAIN_MISSING)
		date_format(out,
		    (struct date){ .seconds = moment.whole,
			.nanos = (int32_t)(fraction / SECOND_NANOS),
			.grain = moment.grain });
}
