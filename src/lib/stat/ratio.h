/*
 * Ratios in fixed point, with 64 bits of fraction, rounded down. A mean of them
 * falls short by less than one unit, so adding that unit before rounding gets
 * every tie right. A ratio of 2^63 or more is a double, under the top bit.
 */
#ifndef WEIR_STAT_RATIO_H
#define WEIR_STAT_RATIO_H

#include "lib/number/rational.h"

#define RATIO_HUGE ((uint128)1 << 127)

/* A zeroed sum is zero. */
struct ratio_sum {
	uint128 low;
	uint64_t high;
	double huge;
};

INLINE uint128
ratio_of_words(uint64_t numerator, uint64_t denominator)
{
	const uint64_t whole = numerator / denominator;

	return (uint128)whole << 64 |
	    divide_to_word(
		(uint128)(numerator % denominator) << 64, denominator);
}

/* Of two magnitudes; the second is not zero. */
uint128 ratio_of(struct wide_decimal, struct wide_decimal);

INLINE double
huge_ratio(uint128 ratio)
{
	double huge;

	memcpy(&huge, &ratio, sizeof(huge));
	return huge;
}

INLINE struct wide_decimal
ratio_units(uint128 ratio)
{
	return unlikely(ratio >= RATIO_HUGE) ?
	    wide_real(huge_ratio(ratio) * 0x1p64) :
	    wide_exact((int128)ratio, 0);
}

INLINE void
ratio_add(struct ratio_sum *sum, uint128 ratio)
{
	if (unlikely(ratio >= RATIO_HUGE))
		sum->huge += huge_ratio(ratio);
	else
		sum->high += __builtin_add_overflow(sum->low, ratio, &sum->low);
}

/* `times` the mean of `count` ratios, those in `less` (or NULL) negative. */
void ratio_mean(const struct ratio_sum *all, const struct ratio_sum *less,
    uint64_t count, int times, struct rational *);

/* The same from a mean of their units, in place. */
void ratio_from_units(struct rational *, int times);

#endif
