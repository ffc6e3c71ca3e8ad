/* A running total: exact for decimals, and compensated for whatever is not. */
#ifndef WEIR_STAT_SUM_H
#define WEIR_STAT_SUM_H

#include <math.h>

#include "lib/number/wide.h"

/* A zeroed sum is zero. */
struct sum {
	int128 digits;
	int32_t scale;
	bool inexact;
	double real, error;
};

/* Neumaier's method: the error keeps what each addition rounds away. */
INLINE void
add_compensated(double *sum, double *error, double term)
{
	const double total = *sum + term;

	*error += fabs(*sum) >= fabs(term) ? *sum - total + term :
					     term - total + *sum;
	*sum = total;
}

void sum_add_slow(struct sum *, struct wide_decimal);
struct wide_decimal sum_total(const struct sum *);

/* Within 2^125, a term of 37 digits cannot take the total past 38. */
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
