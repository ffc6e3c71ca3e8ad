/*
 * Ratios, such as one row's percentage error, and their means. A ratio is a
 * uint128 in fixed point: it counts units of 2^-64, rounded down. A mean of
 * ratios is therefore short by less than one unit, and adding that unit before
 * rounding gets every tie right.
 *
 * A ratio of 2^63 or more is stored as RATIO_HUGE plus the bits of a double.
 */
#ifndef WEIR_STAT_RATIO_H
#define WEIR_STAT_RATIO_H

#include "lib/number/rational.h"

#define RATIO_HUGE ((uint128)1 << 127)

/* A zeroed sum is zero. */
struct ratio_sum {
	uint128 low;
	uint64_t high; /* carries from `low` */
	double huge;   /* the sum of the huge ratios */
};

INLINE uint128
ratio_of_words(uint64_t numerator, uint64_t denominator)
{
	const uint64_t whole = numerator / denominator;

	return (uint128)whole << 64 |
	    divide_to_word(
		(uint128)(numerator % denominator) << 64, denominator);
}

/* Neither argument may be negative, and `denominator` must not be zero. */
uint128 ratio_of(
    struct wide_decimal numerator, struct wide_decimal denominator);

INLINE double
huge_ratio(uint128 ratio)
{
	double huge;

	memcpy(&huge, &ratio, sizeof(huge));
	return huge;
}

/* Returns the ratio as a count of units, for use in a weighted total. */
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

/*
 * Sets *rational to `times` the mean of the `count` ratios in `all`. Unless it
 * is NULL, `less` sums those among them that are to count as negative.
 */
void ratio_mean(const struct ratio_sum *all, const struct ratio_sum *less,
    uint64_t count, int times, struct rational *rational);

/* Turns a mean of ratio_units into `times` the mean ratio, in place. */
void ratio_from_units(struct rational *rational, int times);

#endif
