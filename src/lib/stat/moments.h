/*
 * Mean, deviation and coefficient of variation. Sums are exact while the
 * values fit 18 digits at their finest scale; then Welford's method goes on.
 */
#ifndef WEIR_STAT_MOMENTS_H
#define WEIR_STAT_MOMENTS_H

#include "lib/number/rational.h"

/* A zeroed one has no values. It fills one cache line. */
struct moments {
	union {
		struct {
			int128 sum;
			uint128 squares;
			uint64_t squares_high;
			uint64_t largest; /* magnitude */
		};
		struct {
			double unit;             /* keeps squares in range */
			double mean, deviations; /* in that unit */
		};
	};
	uint64_t count;
	int32_t scale;
	bool floating;
};

void moments_add_slow(struct moments *, struct number);

INLINE void
moments_add_scaled(struct moments *m, int64_t value)
{
	const uint64_t size = (uint64_t)(value < 0 ? -value : value);

	m->sum += value;
	m->squares_high += __builtin_add_overflow(
	    m->squares, (uint128)size * size, &m->squares);
	m->largest = MAX(m->largest, size);
}

/* A missing number is left out. */
INLINE void
moments_add(struct moments *m, struct number number)
{
	const unsigned gap = (unsigned)(m->scale - number.scale);

	if (likely(!m->floating && number.kind != NUMBER_REAL &&
		gap <= EXACT_DIGITS &&
		(number.digits < 0 ? -number.digits : number.digits) <
		    powers_of_ten[EXACT_DIGITS - gap])) {
		moments_add_scaled(m, number.digits * powers_of_ten[gap]);
		m->count += number.kind;
	} else if (number.kind != NUMBER_MISSING)
		moments_add_slow(m, number);
}

/* These need one value, or two for a sample. */
void moments_mean(const struct moments *, struct rational *);
void moments_deviation(const struct moments *, bool sample, struct rational *);
bool moments_mean_is_positive(const struct moments *);

/* These need a positive mean as well. The CV is a percentage. */
void moments_cv(const struct moments *, bool sample, struct rational *);
int moments_compare_cv(
    const struct moments *, const struct moments *, bool sample);

/* Grows with the CV, and is right to 12 digits: enough for most comparisons. */
double moments_rough_cv(const struct moments *, bool sample);

#endif
