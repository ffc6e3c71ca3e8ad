/* The doubts about a table's times. All are for a block's turn. */
#ifndef WEIR_SERIES_WATCH_H
#define WEIR_SERIES_WATCH_H

#include "query/series/times.h"

/* With the batch's times: whether they may have been misread. */
void watch_times(
    struct batch *, const struct time_order *, const struct instant *);

/*
 * For work that goes by input order unasked: whether the table has its newest
 * row first. A short table is judged only when it has ended.
 */
void watch_for_descent(struct batch *);
void end_descent_watch(void);

#endif
