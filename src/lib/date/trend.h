/* Tracks whether a sequence of dates is ascending, descending or neither. */
#ifndef WEIR_DATE_TREND_H
#define WEIR_DATE_TREND_H

#include "lib/date/date.h"

/* A zeroed struct has seen no date. */
struct trend {
	struct date latest;
	bool rose, fell;
};

INLINE void
trend_follow(struct trend *trend, struct date date)
{
	if (trend->latest.grain != GRAIN_MISSING) {
		trend->rose |= date_compare(date, trend->latest) > 0;
		trend->fell |= date_compare(date, trend->latest) < 0;
	}
	trend->latest = date;
}

INLINE bool
is_in_order(struct trend trend)
{
	return !trend.rose || !trend.fell;
}

#endif
