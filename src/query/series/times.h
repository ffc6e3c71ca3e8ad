/* The options on time order, and the reading of a batch's times. */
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

/* The values of time_options and timeline_options. */
struct timing {
	const char *time;
	bool sorted, input_order;
	size_t ties, memory;
};

enum ordering {
	ORDERING_SORT,   /* by time, sorting the rows if need be */
	ORDERING_VERIFY, /* as they come, but going back in time is an error */
	ORDERING_INPUT   /* as they come, whatever their times */
};

/* How a query orders its rows. A tool may adjust it until the run starts. */
struct time_order {
	const char *names;   /* the argument of -t, or NULL */
	struct list columns; /* none, one, or a day and a time of day */
	bool as_dates;       /* a number such as 20250131 is a date too */
	enum ordering ordering;
	size_t ties, memory;

	/*
	 * If set, it is told where a time first repeats within a series. It
	 * returns true if it has deferred a fatal doubt.
	 */
	bool (*on_tie)(const char *location, struct instant time);
};

void time_order_init(struct time_order *order, const struct timing *options);

/*
 * Finds the columns that `names` lists, or complains in the header and returns
 * false.
 */
bool times_bind(struct time_order *time, struct header *header);

/* Whether a time of day is in the hour that --zone's clocks show twice. */
INLINE bool
is_in_repeated_hour(struct instant time)
{
	return time.grain >= GRAIN_HOUR && time.grain != GRAIN_NUMBER &&
	    zone_repeats(time.whole);
}

/* Whether even a column of numbers is read as dates. */
bool wants_dates(const struct time_order *time);

/*
 * For a map: returns a batch_array of times, or NULL on a cell error. A row
 * that has no time gets GRAIN_MISSING.
 */
struct instant *read_times(struct batch *batch, const struct time_order *time);

/* The two steps of read_times for dates. The second passes a NULL on. */
struct date *read_time_dates(
    struct batch *batch, const struct time_order *time);
struct instant *times_of_dates(struct batch *batch, const struct date *dates);

/*
 * For a map: makes a bad row of one that has a value but no time. Returns
 * false.
 */
bool refuse_timeless(struct batch *batch, size_t row, size_t column);

/* For a commit: gives each selected row its number in the input as its time. */
void number_rows(const struct batch *batch, struct instant *times);

#endif
