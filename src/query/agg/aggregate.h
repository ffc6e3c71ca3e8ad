/*
 * An aggregate reduces a group's rows to one value, as sum and p95 do.
 *
 * It has two parts. An accumulator keeps a state for each group, and its `step`
 * adds every batch to those states, in input order. The aggregate's `final`
 * then turns one group's states into the result. Aggregates that have the same
 * accumulator and inputs share the states, as sum and mean do.
 *
 * An accumulator declares the types of its inputs, and does not know where they
 * come from. So any vector of the right type will do, such as an expression's.
 */
#ifndef WEIR_AGG_AGGREGATE_H
#define WEIR_AGG_AGGREGATE_H

#include "query/agg/kernel.h"
#include "query/series/timeline.h"

#define MAX_INPUTS 3
#define MAX_ACCUMULATORS 2

/* The rows that a step adds. They last until the step returns. */
struct step_input {
	size_t count;
	const uint32_t *ids; /* for each row, the index of its state */
	const struct vector *vectors[MAX_INPUTS];
	const struct time_order *time; /* NULL if the rows have no times */

	/* In a series, these let a step call timeline_refuse. */
	struct timeline *timeline;
	const struct points *points;

	struct buffer *prepared; /* what `prepare` leaves for `step` */

	/* The one point is the previous period's last, and is not a row. */
	bool carried;
};

struct accumulator_instance;

struct accumulator {
	/* In a series, the inputs are always the values and then the times. */
	enum type inputs[MAX_INPUTS];
	size_t state_size; /* each state is zeroed at first */

	/*
	 * Runs in the commit, or in a series, when the timeline passes points
	 * on.
	 */
	void (*step)(
	    struct accumulator_instance *instance, const struct step_input *in);

	/*
	 * The step writes nothing but its states, and those own no memory. The
	 * map may then run it on the rows of groups that are new.
	 */
	bool is_pure;

	/*
	 * Optional. `prepare` does some of the step's work in the map, where a
	 * new group's id is still NO_GROUP. `new_shared` makes
	 * instance->shared.
	 */
	void (*prepare)(const struct accumulator_instance *instance,
	    const struct step_input *in);
	void *(*new_shared)(void);

	/*
	 * A variant takes this accumulator's place if the tool binds
	 * WEIGHT_PARAMETER or TIME_PARAMETER, and gets that as its last input.
	 */
	const struct accumulator *weighted, *timed;

	/*
	 * If the rows of a series prove to be out of order, the states are
	 * zeroed and the rows come again. A step that keeps anything outside
	 * its states needs this function to discard that.
	 */
	void (*reset)(struct accumulator_instance *instance);
};

/* An accumulator applied to certain nodes, and its states. */
struct accumulator_instance {
	const struct accumulator *accumulator;
	size_t inputs[MAX_INPUTS]; /* nodes, or NONE */
	void *states;
	size_t capacity;
	enum type input_type; /* what the first input has turned out to be */
	void *shared;         /* for the step, if its states are not enough */
};

/* What one group's result is made from. */
struct final_input {
	void *states[MAX_ACCUMULATORS];
	enum type input_type;
	bool weighted;  /* the states are those of the weighted variant */
	bool filled_in; /* the group has no rows, and --fill added it */
	struct number argument; /* the metric's, such as the 95 of p95 */
	struct rational *room;  /* holds the result, if that is a rational */
};

struct aggregate {
	const struct accumulator *accumulators[MAX_ACCUMULATORS];
	enum type result;

	/*
	 * May run on any thread, so it must write only to its states and the
	 * room.
	 */
	struct value (*final)(const struct final_input *in);
};

/* How a number is rounded to the decimals of -p. */
enum rounding {
	ROUND_NOT,
	ROUND_HALF_AWAY,
	ROUND_FROM_15_DIGITS, /* likewise, once a double's noise is dropped */
	ROUND_AS_PRINTF,
	ROUND_AND_TRIM /* half away, with no zeros at the end */
};

/* A row of a tool's table of the figures that users can ask for. */
struct metric {
	const char *name;
	const struct aggregate *aggregate;
	enum rounding rounding;
	unsigned traits; /* flags that the tool defines */

	/*
	 * For each accumulator, the kernels or parameters that give its inputs.
	 */
	const struct kernel *inputs[MAX_ACCUMULATORS][MAX_INPUTS];
	int argument;
};

/* Asks the CPU for the state that a later row will need. */
#define PREFETCH_STATE(states, in, i)               \
	__builtin_prefetch(&(states)[(in)->ids[MIN( \
	    (i) + 4 * PREFETCH_AHEAD, (in)->count - 1)]])

#endif
