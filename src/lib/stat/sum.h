/*
 * A running sum. Decimals are added exactly, up to 38 digits. Doubles, and
 * terms that do not fit, go into a separate compensated sum. A zeroed sum is
 * zero.
 */
#ifndef WEIR_STAT_SUM_H
#define WEIR_STAT_SUM_H

#include <math.h>

#include "lib/number/wide.h"

struct sum {
	int128 digits; /* the exact part, times 10^scale */
	int32_t scale;
	bool inexact; /* `real` and `error` are in use */
	double real, error;
};

/* Neumaier summation: *error collects what each addition rounds away. */
INLINE void
add_compensated(double *sum, double *error, double term)
{
	const double total = *sum + term;

	*error += fabs(*sum) >= fabs(term) ? *sum - total + term :
					     term - total + *sum;
	*sum = total;
}

void sum_add_slow(struct sum *sum, struct wide_decimal term);
struct wide_decimal sum_total(const struct sum *sum);

/*
 * Adds digits / 10^scale, or returns false if the slow path is needed. While
 * the sum is within 2^125, a term of 37 digits cannot take it past 38 digits.
 */
INLINE bool
sum_add_word(struct sum *sum, int64_t digits, int scale)
{
	const unsigned gap = (unsigned)(sum->scale - scale);

	if (unlikely(
		gap > EXACT_DIGITS || (uint64_t)((sum->digits >> 125) + 1) > 1))
		return false;
	sum->digits += (int128)digits * powers_of_ten[gap];
	return true;
}

INLINE void
sum_add_wide(struct sum *sum, struct wide_decimal term)
{
	if (term.inexact) {
		add_compensated(&sum->real, &sum->error, term.real);
		sum->inexact = true;
	} else if (!wide_is_short(term) ||
	    !sum_add_word(sum, (int64_t)term.digits, term.scale))
		sum_add_slow(sum, wide_copy(term));
}

/* A missing number adds zero. */
INLINE void
sum_add(struct sum *sum, struct number number)
{
	if (unlikely(number.kind == NUMBER_REAL) ||
	    !sum_add_word(sum, number.digits, number.scale))
		sum_add_slow(sum, wide_of(number));
}

#endif
