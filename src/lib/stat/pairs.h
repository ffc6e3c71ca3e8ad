/* How two columns vary together: Pearson's r, and the least-squares slope. */
#ifndef WEIR_STAT_PAIRS_H
#define WEIR_STAT_PAIRS_H

#include "lib/number/rational.h"
#include "lib/stat/sum.h"

/*
 * A zeroed struct has no pairs. The sums are of differences from the first
 * pair, which keeps them exact for longer, and limits cancellation once
 * inexact.
 */
struct pairs {
	struct number first_x, first_y;
	struct sum x, y, xx, yy, xy;
	uint64_t count;
};

/* A pair that lacks either number is left out. */
void pairs_add(struct pairs *p, struct number x, struct number y);

/* Both return false if x is constant. The correlation also does if y is. */
bool pairs_correlation(const struct pairs *p, struct rational *r);
bool pairs_slope(const struct pairs *p, struct rational *slope);

#endif
