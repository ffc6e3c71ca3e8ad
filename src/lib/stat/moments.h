/*
 * Mean, standard deviation and coefficient of variation (CV). The sums are
 * exact while every value fits 18 digits at the largest scale seen. After that,
 * Welford's method continues in doubles. A `sample` argument chooses the
 * divisor n - 1 instead of n.
 */
#ifndef WEIR_STAT_MOMENTS_H
#define WEIR_STAT_MOMENTS_H

#include "lib/number/rational.h"

/* A zeroed struct has no values. The struct fills one cache line. */
struct moments {
	union {
		struct {
			int128 sum; /* times 10^scale */
			uint128 squares;
			uint64_t squares_high; /* carries from `squares` */
			uint64_t largest;      /* absolute value */
		};
		struct {
			double unit; /* a divisor that keeps squares in range */
			double mean; /* of value / unit */
			double deviations; /* squared, and summed */
		};
	};
	uint64_t count;
	int32_t scale;
	bool floating; /* the doubles are in use */
};

void moments_add_slow(struct moments *m, struct number number);

/* Adds a value that is already at m->scale. The caller updates m->count. */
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

/* These need at least one value, or two if `sample` is set. */
void moments_mean(const struct moments *m, struct rational *rational);
void moments_deviation(
    const struct moments *m, bool sample, struct rational *rational);
bool moments_mean_is_positive(const struct moments *m);

/* These also need a positive mean. The CV is a percentage. */
void moments_cv(
    const struct moments *m, bool sample, struct rational *rational);
int moments_compare_cv(
    const struct moments *a, const struct moments *b, bool sample);

/* Returns (CV / 100)^2 to 12 digits, which decides most comparisons. */
double moments_rough_cv(const struct moments *m, bool sample);

#endif
