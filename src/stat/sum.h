/* A running total: exact for decimals, and compensated for whatever is not. */
#ifndef WEIR_STAT_SUM_H
#define WEIR_STAT_SUM_H

#include "value/amount.h"

/* A zeroed sum is zero. */
struct sum {
	int128 digits;
	int32_t scale;
	bool inexact;
	double real, error;
};

void sum_add_amount(struct sum *, struct amount);
struct amount sum_total(const struct sum *);

/* A missing number adds zero. */
INLINE void
sum_add(struct sum *sum, struct number number)
{
	const unsigned gap = (unsigned)(sum->scale - number.scale);

	/* Within 2^125, a term of 36 digits cannot take the total past 38. */
	if (likely(number.kind != NUMBER_REAL && gap <= EXACT_DIGITS &&
		(uint64_t)((sum->digits >> 125) + 1) <= 1))
		sum->digits += (int128)number.digits * powers_of_ten[gap];
	else
		sum_add_amount(sum, amount_of(number));
}

#endif
