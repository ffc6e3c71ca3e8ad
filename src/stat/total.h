/*
 * A running total of products. With 60 digits, it stays exact on the squares of
 * floats that were saved in full, which overflow a sum within a few rows.
 */
#ifndef WEIR_STAT_TOTAL_H
#define WEIR_STAT_TOTAL_H

#include "stat/sum.h"
#include "value/figure.h"

/* A term has at most this many bits, so 2^52 of them cannot overflow. */
#define TERM_BITS 202

/* A zeroed one is zero. It fills one cache line. */
struct total {
	uint128 low, high; /* the digits, in two's complement */
	double real, error;
	uint64_t count; /* for its user */
	int32_t scale;
	bool inexact;
};

void total_add_unlike(struct total *, struct amount, struct number factor);

INLINE void
total_add_digits(struct total *total, uint128 low, uint128 high)
{
	total->high +=
	    high + __builtin_add_overflow(total->low, low, &total->low);
}

/* Adds the term times a factor that is not negative. */
INLINE void
total_add_times(struct total *total, struct amount term, struct number factor)
{
	const unsigned gap =
	    (unsigned)(total->scale - term.scale - factor.scale);
	uint64_t times;

	if (term.inexact) {
		add_compensated(&total->real, &total->error,
		    term.real * number_to_double(factor));
		total->inexact = true;
	} else if (likely(factor.kind != NUMBER_REAL && gap <= EXACT_DIGITS &&
		       !__builtin_mul_overflow((uint64_t)factor.digits,
			   (uint64_t)powers_of_ten[gap], &times))) {
		const uint128 low = (uint128)(uint64_t)term.digits * times;
		const int128 upper =
		    (term.digits >> 64) * times + (int128)(low >> 64);

		total_add_digits(total, (uint128)upper << 64 | (uint64_t)low,
		    (uint128)(upper >> 64));
	} else if (term.digits != 0)
		total_add_unlike(total, amount_copy(term), factor);
}

INLINE void
total_add(struct total *total, struct amount term)
{
	total_add_times(total, term, number_whole(1));
}

void total_figure(const struct total *, struct figure *);

#endif
