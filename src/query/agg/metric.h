/* A metric is a table row: what it adds up, and how that becomes a figure. */
#ifndef WEIR_AGG_METRIC_H
#define WEIR_AGG_METRIC_H

#include "lib/value/value.h"
#include "query/agg/kernel.h"
#include "query/series/timeline.h"

#define MOST_INPUTS 2
#define MOST_PARTS_OF_METRIC 2

/* A weight or a time. With one, accumulators give way to their variants. */
#define ROLE_EXTRA (MOST_ROLES - 1)

/* Rows for an accumulator: vectors, or a series' points in time order. */
struct feed {
	size_t count;
	const uint32_t *ids; /* of each one's state */
	const struct vector *inputs[MOST_INPUTS], *extra;
	const struct points *points;
	struct timeline *timeline;
};

struct fold;

struct accumulator {
	size_t size; /* of a state, which is zeroed at first */
	void (*add)(struct fold *, const struct feed *);
	const struct accumulator *variant;

	/* For a series: undoes every add, if zeroed states do not. */
	void (*forget)(struct fold *);
};

/* An accumulator at work on certain inputs. Metrics may share one. */
struct fold {
	const struct accumulator *accumulator;
	size_t inputs[MOST_INPUTS], extra; /* nodes */

	void *states;
	size_t capacity;
	enum type type; /* of the first input */
	void *shared;   /* the accumulator's, beside its states */
};

/* What a result is made from. Results may be worked out on several threads. */
struct outcome {
	void *states[MOST_PARTS_OF_METRIC];
	const struct fold *fold; /* of the first part */
	struct number parameter;
	bool filled_in;            /* the group had no rows, and was added */
	struct rational *rational; /* room for the result */
};

/* How a number heeds -p. */
enum rounding {
	ROUND_NOT,
	ROUND_HALF_AWAY,
	ROUND_AS_PRINTF,
	ROUND_AND_TRIM
};

struct metric {
	const char *name;
	struct value (*result)(const struct outcome *);
	enum rounding rounding;
	unsigned traits; /* the tool's */
	struct {
		const struct accumulator *accumulator;
		const struct term *inputs[MOST_INPUTS];
	} parts[MOST_PARTS_OF_METRIC];
};

/* The names in a table that ends with a zeroed row; ends with NULL. */
void list_metrics(const struct metric *, const char **names);

/* Asks for the state that a later row of the feed will need. */
#define PREFETCH_STATE(states, feed, i)               \
	__builtin_prefetch(&(states)[(feed)->ids[MIN( \
	    (i) + 4 * PREFETCH_AHEAD, (feed)->count - 1)]])

#endif
