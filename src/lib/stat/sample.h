/*
 * A group's values, kept in memory for order statistics. A sample holds numbers
 * or ratios (see ratio.h), never both. Finding a statistic reorders the values,
 * so even readers must not share a sample between threads.
 */
#ifndef WEIR_STAT_SAMPLE_H
#define WEIR_STAT_SAMPLE_H

#include "lib/number/wide.h"

union ranked {
	struct number number;
	uint128 ratio;
};

/*
 * A zeroed sample is empty. It owns its array, whose capacity is `count`
 * rounded up to a power of two. Numbers are kept in `words` while all of them
 * fit 18 digits at a common scale.
 */
struct sample {
	union {
		int64_t *words;
		union ranked *items;
	};
	uint64_t count;
	int32_t scale;
	bool wide; /* `items` is in use, not `words` */
};

void sample_add_slow(struct sample *s, struct number number);

/* A missing number is left out. */
INLINE void
sample_add(struct sample *s, struct number number)
{
	const bool has_room = (s->count & (s->count - 1)) != 0;

	if (likely(has_room && !s->wide && number.kind == NUMBER_EXACT &&
		number.scale == s->scale))
		s->words[s->count++] = number.digits;
	else if (number.kind != NUMBER_MISSING)
		sample_add_slow(s, number);
}

/*
 * Interpolates a percentile as R's quantile type 7 does. The sample must not be
 * empty, and `percent` must be exact and from 0 to 100.
 */
struct wide_decimal sample_percentile(struct sample *s, struct number percent);

void sample_add_ratio(struct sample *s, uint128 ratio);

/* Stores the two middle ratios, which are the same if the count is odd. */
void sample_middle_ratios(struct sample *s, uint128 middle[2]);

#endif
