/*
 * A running total of products. Its 57 digits keep it exact on the squares of
 * floats that were saved in full, which overflow a struct sum within a few
 * rows. Doubles, and terms that do not fit, go into a separate compensated sum.
 */
#ifndef WEIR_STAT_TOTAL_H
#define WEIR_STAT_TOTAL_H

#include "lib/number/rational.h"
#include "lib/stat/sum.h"

/*
 * A zeroed total is zero. The exact part is (upper * 2^64 + lower) / 10^scale.
 * The halves overlap, so adding needs no carry. The struct fills a cache line.
 */
struct total {
	int128 upper;
	uint128 lower;
	double real, error;
	uint64_t count; /* for the caller's own use */
	int32_t scale;
	bool inexact; /* `real` and `error` are in use */
	bool full;    /* a term did not fit, so do not try bigints again */
};

void total_add_slow(
    struct total *total, struct wide_decimal term, struct number factor);

/* Adds digits * factor at total->scale, or returns false on overflow. */
INLINE bool
total_add_digits(struct total *total, int128 digits, uint64_t factor)
{
	const uint128 low = (uint128)(uint64_t)digits * factor;
	const int128 high =
	    (int128)(int64_t)(digits >> 64) * factor + (uint64_t)(low >> 64);
	int128 upper;

	if (unlikely(__builtin_add_overflow(total->upper, high, &upper)))
		return false;
	total->upper = upper;
	total->lower += (uint64_t)low;
	return true;
}

/* Adds term * factor. `factor` must not be negative. */
INLINE void
total_add_times(
    struct total *total, struct wide_decimal term, struct number factor)
{
	const unsigned gap =
	    (unsigned)(total->scale - term.scale - factor.scale);
	uint64_t times;

	if (term.inexact) {
		add_compensated(&total->real, &total->error,
		    term.real * number_to_double(factor));
		total->inexact = true;
	} else if (unlikely(factor.kind == NUMBER_REAL || gap > EXACT_DIGITS ||
		       __builtin_mul_overflow((uint64_t)factor.digits,
			   (uint64_t)powers_of_ten[gap], &times) ||
		       !total_add_digits(total, term.digits, times)) &&
	    term.digits != 0)
		total_add_slow(total, wide_copy(term), factor);
}

INLINE void
total_add(struct total *total, struct wide_decimal term)
{
	total_add_times(total, term, number_whole(1));
}

void total_rational(const struct total *total, struct rational *rational);

#endif
