/*
 * An instant is a point on a time axis, which may be made of dates or of plain
 * numbers. Both compare and subtract in the same way. A zeroed instant is
 * missing.
 */
#ifndef WEIR_VALUE_INSTANT_H
#define WEIR_VALUE_INSTANT_H

#include "lib/value/value.h"

/* The grain of an instant that is a plain number, and not a date. */
#define GRAIN_NUMBER (GRAIN_FRACTION + 1)

struct instant {
	int64_t whole; /* seconds since 1970, or the floor of a number */
	uint64_t fraction : 60; /* in units of 10^-18 */
	uint64_t grain : 4;
};

INLINE struct instant
instant_at(int64_t whole, uint64_t fraction, unsigned grain)
{
	return (
	    struct instant){ whole, fraction & (UINT64_MAX >> 4), grain & 15 };
}

INLINE struct instant
instant_of_date(struct date date)
{
	return instant_at(
	    date.seconds, (uint64_t)date.nanos * SECOND_NANOS, date.grain);
}

INLINE int
instant_compare(struct instant a, struct instant b)
{
	return a.whole != b.whole ? ORDER(a.whole, b.whole) :
				    ORDER(a.fraction, b.fraction);
}

/* The fast path. Fails unless `number` is exact, with 0 to 18 decimals. */
INLINE bool
instant_of_number(struct number number, struct instant *instant)
{
	if (number.kind != NUMBER_EXACT || number.scale < 0 ||
	    number.scale > EXACT_DIGITS)
		return false;
	const int64_t unit = powers_of_ten[number.scale];
	const int64_t whole = unit == 1 ?
	    number.digits :
	    number.digits / unit - (number.digits % unit < 0);

	*instant = instant_at(whole,
	    (uint64_t)((number.digits - whole * unit) *
		powers_of_ten[EXACT_DIGITS - number.scale]),
	    GRAIN_NUMBER);
	return true;
}

/* Rounds down to 18 decimals. Fails if the whole part overflows int64_t. */
bool instant_of_numeral(const struct numeral *numeral, struct instant *instant);

/*
 * Returns `to` minus `from`, in units of 10^-18. If either is a date with no
 * time of day, the distance is by the zone's wall clock, so that a day on which
 * the clocks change still has 24 hours.
 */
int128 instant_distance(struct instant from, struct instant to);

/* Returns a number, a date or a missing value. */
struct value instant_value(struct instant instant);

void instant_format(struct buffer *out, struct instant instant);

#endif
