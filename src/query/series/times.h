/* The options on time order, and a batch's times. */
#ifndef WEIR_SERIES_TIMES_H
#define WEIR_SERIES_TIMES_H

#include "csv/dialect/list.h"
#include "csv/read/batch.h"
#include "lib/value/instant.h"

enum ties {
	TIES_UNSTATED,
	TIES_INPUT,
	TIES_REVERSE
};

extern struct timing {
	const char *time;
	bool sorted, input_order;
	size_t ties, memory;
} timing;

/* No column, one, or a day and a time of day. */
struct time_columns {
	struct list list;
	bool as_dates; /* 20250131 too */
};

bool times_bind(struct time_columns *, struct header *);

/* Whether even a column of numbers is read as dates. */
bool wants_dates(const struct time_columns *);

/* For a map: a time for each live row, of GRAIN_MISSING if it has none. */
struct instant *read_times(struct batch *, const struct time_columns *);

/* For a map: a row whose value is in this column has no time. Always false. */
bool refuse_timeless(struct batch *, size_t row, size_t column);

#endif
