/* A place on a time axis, which may be made of dates or of plain numbers. */
#ifndef WEIR_VALUE_INSTANT_H
#define WEIR_VALUE_INSTANT_H

#include "lib/value/value.h"

/* Grains beside a date's; GRAIN_MISSING is no instant at all. */
#define GRAIN_NUMBER (GRAIN_FRACTION + 1)

struct instant {
	int64_t whole;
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

/* The fast way; false unless the number is exact with up to 18 decimals. */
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

/* Drops decimals past the 18th; false if the whole part passes 63 bits. */
bool instant_of_numeral(const struct numeral *, struct instant *);

/* In units of 10^-18. Whole days go by the clock, however that was changed. */
int128 instant_distance(struct instant from, struct instant to);

/* A number, a date, or missing. */
struct value instant_value(struct instant);

void instant_format(struct buffer *, struct instant);

#endif
