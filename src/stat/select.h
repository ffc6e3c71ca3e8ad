/* Order statistics. These rearrange the values. */
#ifndef WEIR_STAT_SELECT_H
#define WEIR_STAT_SELECT_H

#include "value/amount.h"

union ranked {
	struct number number;
	uint128 ratio;
};

typedef bool ranking(const union ranked *lesser, const union ranked *greater);

/* Puts the items of rank `rank` and the next, if any, in their sorted places.
 */
void select_pair(union ranked *, size_t count, size_t rank, ranking *);

/* R's type 7, of one or more numbers. `percent` is exact, from 0 to 100. */
struct amount percentile(union ranked *, size_t count, struct number percent);

#endif
