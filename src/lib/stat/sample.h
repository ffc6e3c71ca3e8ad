/* A group's values, kept for order statistics, which rearrange them. */
#ifndef WEIR_STAT_SAMPLE_H
#define WEIR_STAT_SAMPLE_H

#include "lib/number/wide.h"

union ranked {
	struct number number;
	uint128 ratio;
};

/*
 * A zeroed one is empty. Its room is the next power of two. Numbers take a word
 * each for as long as all fit one at a common scale.
 */
struct sample {
	union {
		int64_t *words;
		union ranked *items;
	};
	uint64_t count;
	int32_t scale;
	bool wide;
};

void sample_add_slow(struct sample *, struct number);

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

/* R's type 7, of one or more numbers. `percent` is exact, from 0 to 100. */
struct wide_decimal sample_percentile(struct sample *, struct number percent);

/* A sample holds numbers or ratios, never both. */
void sample_add_ratio(struct sample *, uint128);

/* The two middle ones, which are the same if the count is odd. */
void sample_middle_ratios(struct sample *, uint128 middle[2]);

#endif
