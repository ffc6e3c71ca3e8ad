/* A metric is a table row: what it adds up, and how that becomes a figure. */
#ifndef WEIR_AGG_METRIC_H
#define WEIR_AGG_METRIC_H

#include "lib/value/value.h"
#include "query/agg/kernel.h"
#include "query/series/timeline.h"

#define MAX_INPUTS 2
#define MAX_ACCUMULATORS 2

/* A weight or a time. With one, accumulators give way to their variants. */
#define EXTRA_PARAMETER (MAX_PARAMETERS - 1)

/* Rows for an accumulator: vectors, or a series' points in time order. */
struct step_input {
	size_t count;
	const uint32_t *ids; /* of each one's state */
	const struct kernel_vector *inputs[MAX_INPUTS], *extra;
	const struct points *points;
	struct timeline *timeline;
};

struct accumulator_instance;

struct accumulator {
	size_t size; /* of a state, which is zeroed at first */
	void (*add)(struct accumulator_instance *, const struct step_input *);
	const struct accumulator *variant;

	/* For a series: undoes every add, if zeroed states do not. */
	void (*reset)(struct accumulator_instance *);
};

/* An accumulator at work on certain inputs. Metrics may share one. */
struct accumulator_instance {
	const struct accumulator *accumulator;
	size_t inputs[MAX_INPUTS], extra; /* nodes */

	void *states;
	size_t capacity;
	enum type type; /* of the first input */
	void *shared;   /* the accumulator's, beside its states */
};

/* What a result is made from. Results may be worked out on several threads. */
struct final_input {
	void *states[MAX_ACCUMULATORS];
	const struct accumulator_instance *instance; /* of the first part */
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
	struct value (*result)(const struct final_input *);
	enum rounding rounding;
	unsigned traits; /* the tool's */
	struct {
		const struct accumulator *accumulator;
		const struct kernel *inputs[MAX_INPUTS];
	} parts[MAX_ACCUMULATORS];
};

/* The names in a table that ends with a zeroed row; ends with NULL. */
void list_metrics(const struct metric *, const char **names);

/* Asks for the state that a later row of the feed will need. */
#define PREFETCH_STATE(states, input, i)               \
	__builtin_prefetch(&(states)[(input)->ids[MIN( \
	    (i) + 4 * PREFETCH_AHEAD, (input)->count - 1)]])

#endif
