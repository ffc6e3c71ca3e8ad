/* How two columns vary together: Pearson's r, and the least-squares slope. */
#ifndef WEIR_STAT_PAIRS_H
#define WEIR_STAT_PAIRS_H

#include "lib/number/rational.h"
#include "lib/stat/sum.h"

/*
 * A zeroed one has no pairs. The sums are of distances from the first pair, so
 * that they stay exact for longer, and cancel little when they no longer are.
 */
struct pairs {
	struct number first_x, first_y;
	struct sum x, y, xx, yy, xy;
	uint64_t count;
};

/* A pair that lacks either number is left out. */
void pairs_add(struct pairs *, struct number x, struct number y);

/* False if x never varies, or for the correlation, if y never does. */
bool pairs_correlation(const struct pairs *, struct rational *);
bool pairs_slope(const struct pairs *, struct rational *);

#endif
