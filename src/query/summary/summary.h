/*
 * A summary is the group-by loop behind csvagg, cvmax, mape and drawdown. Its
 * map runs the kernels and finds each row's group. Its commit hands the vectors
 * to the accumulators, either at once or, for a series, in time order.
 *
 * A tool calls summary_open, adds its output columns, calls summary_run, and
 * then prints the results through results.h. These calls are for the main
 * thread, except that any thread may ask for a result once the run is over.
 */
#ifndef WEIR_SUMMARY_SUMMARY_H
#define WEIR_SUMMARY_SUMMARY_H

#include "engine/group/groups.h"
#include "query/summary/report.h"

/* A metric applied to certain inputs. It gives one cell of each output row. */
struct summary_column {
	const struct metric *metric;
	struct text name;
	struct number argument; /* the metric's, unless the tool changes it */
	size_t instances[MAX_ACCUMULATORS]; /* indices, or NONE */

	/* By group, if the metric has no aggregate. The tool supplies these. */
	const struct value *results;
};

/*
 * The extra settings of a summary whose rows must come in time order. Each
 * value column of each group is a series, numbered group * value count +
 * column.
 */
struct series {
	struct time_order time; /* with no column, a row's time is its number */
	size_t *values;         /* for each value column, a node of numbers */
	bool keeps_missing;     /* a missing value still takes up its place */
	bool writes_rows; /* so a step cannot be undone, or be speculative */
	bool carries;     /* see carry.h */
	const struct digester *digester; /* may be NULL */
	bool has_points; /* the run sets this once a row has had a value */
};

/* What a tool says about its summary before the input is opened. */
struct summary_spec {
	const char *group_names; /* the argument of -g, or NULL */
	bool ignore_case;
	bool is_side_table; /* one file, which another summary consults */

	/* Finds the tool's own columns, after the groups' and the time's. */
	binder *bind;
	void *context;

	/*
	 * If this list is given and the binder fills it, each group has a row
	 * for each of its columns, named under `value_heading`.
	 */
	const struct list *value_columns;
	const char *value_heading;

	struct series *series; /* NULL unless rows must come in time order */
};

struct summary {
	struct summary_spec spec;
	struct series *series; /* the spec's */
	struct table table;
	struct groups groups;
	struct graph graph;
	struct accumulator_instance *instances;
	struct keyset known_instances;
	struct summary_column *outputs; /* each value column's, in turn */
	size_t instance_count, instance_capacity, output_count, output_capacity;
	size_t groups_read;      /* later groups were added by --fill */
	struct time_order *time; /* NULL if the rows have no times */
	size_t time_node;        /* NONE unless summary_times added it */
	size_t (*left_out)[MAX_LEFT_OUT_REASONS]; /* rows so far, by node */
	struct timeline *timeline;
	struct carrying *carry; /* NULL unless the series carries */
	struct checks *checks;
};

/*
 * Initialises the summary, which must last as long as the tool, and opens its
 * input.
 */
void summary_open(
    struct summary *s, const struct summary_spec *spec, struct words files);

/*
 * Adds an output column, named after its metric, and ends the tool if the
 * inputs' types do not suit. The pointer is valid until the next column is
 * added.
 */
struct summary_column *summary_add_column(struct summary *s,
    const struct metric *metric, const struct bindings *bindings);

/*
 * The two steps of summary_add_column. Outside a series, a column that is only
 * planned is computed but not written; summary_column_result gives its results.
 */
struct summary_column summary_plan_column(struct summary *s,
    const struct metric *metric, const struct bindings *bindings);
struct summary_column *summary_append(
    struct summary *s, struct summary_column column);

/* Returns the node of the rows' times, for TIME_PARAMETER. Not for a series. */
size_t summary_times(struct summary *s, struct time_order *time);

/* Reads all the input. `checks` comes from checks_for. */
void summary_run(struct summary *s, struct checks *checks);

/* How many value columns there are. Without a list of them, there is one. */
INLINE size_t
summary_value_count(const struct summary *s)
{
	const struct list *const list = s->spec.value_columns;

	return list != NULL ? MAX(list->count, 1) : 1;
}

/* How many rows a node has left out for one of its reasons; 0 if it is NONE. */
INLINE size_t
summary_left_out(const struct summary *s, size_t node, size_t reason)
{
	return node != NONE ? s->left_out[node][reason] : 0;
}

/*
 * Gives states to any groups that were added. One more group's states always
 * stay zero, so that asking for group groups_count() gives the result of no
 * rows.
 */
void summary_make_states(struct summary *s);

/* A group's state in the first accumulator of s->outputs[output]. */
void *summary_state(const struct summary *s, size_t output, uint32_t group);

/* A group's result, which may point into `room` or into the group's state. */
struct value summary_result(const struct summary *s, size_t output,
    uint32_t group, struct rational *room);

struct value summary_column_result(const struct summary *s,
    const struct summary_column *column, uint32_t group, struct rational *room);

/* Returns every group, in the order of output. The caller frees the array. */
uint32_t *summary_order(const struct summary *s);

/*
 * Sorts some groups likewise, ignoring the group columns before `first_column`.
 */
void summary_sort(
    const struct summary *s, uint32_t *ids, size_t count, size_t first_column);

/* Fills `names` from a table that ends with a zeroed row, and adds a NULL. */
void list_metrics(const struct metric *metrics, const char **names);

#endif
