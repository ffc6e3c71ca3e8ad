/* The one group-by loop: it reads a table, and folds each group's rows. */
#ifndef WEIR_SUMMARY_SUMMARY_H
#define WEIR_SUMMARY_SUMMARY_H

#include "engine/group/groups.h"
#include "query/agg/aggregate.h"
#include "query/summary/report.h"

/* A metric of certain columns: one cell of an output row. */
struct summary_column {
	const struct metric *metric;
	struct text name;
	struct number argument; /* the metric's, unless the tool changes it */
	size_t instances[MAX_ACCUMULATORS];
};

/* For a summary whose rows must come in time order. */
struct series {
	struct time_order time; /* without one, rows are numbered */
	size_t *values;         /* a node of numbers for each lane */
	bool keeps_missing;     /* they hold a place in their series */
	bool writes_rows;       /* so that no point may be taken in hope */

	const struct digester *digester;
	bool has_points; /* set once a row has had a value */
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
	struct summary_column *outputs; /* lane by lane */
	size_t instance_count, instance_capacity, output_count, output_capacity;
	size_t groups_read;
	struct time_order *time; /* NULL if the rows have no times */
	size_t time_node;        /* NONE unless summary_times added it */
	size_t (*left_out)[MAX_LEFT_OUT_REASONS]; /* rows so far, by node */
	struct timeline *timeline;
	struct checks *checks;
};

INLINE size_t
summary_value_count(const struct summary *s)
{
	return s->spec.value_columns != NULL ?
	    MAX(s->spec.value_columns->count, 1) :
	    1;
}

/*
 * Initialises the summary, which must last as long as the tool, and opens its
 * input.
 */
void summary_open(
    struct summary *s, const struct summary_spec *spec, struct words files);

/* Adds a measure, named as its metric is. It lasts until the next is added. */
struct summary_column *summary_add_column(
    struct summary *, const struct metric *, const struct bindings *);

/* Returns the node of the rows' times, for TIME_PARAMETER. Not for a series. */
size_t summary_times(struct summary *s, struct time_order *time);

/* Fills `names` from a table that ends with a zeroed row, and adds a NULL. */
void list_metrics(const struct metric *metrics, const char **names);

void summary_run(struct summary *s, struct checks *checks);

/* How many rows a node has left out for one of its reasons; 0 if it is NONE. */
INLINE size_t
summary_left_out(const struct summary *s, size_t node, size_t reason)
{
	return node != NONE ? s->left_out[node][reason] : 0;
}

/* Gives every group its states, and one more that stay zero. */
void summary_make_states(struct summary *);

/* The state of a measure's first part. Measures count across the lanes. */
void *summary_state(const struct summary *, size_t output, uint32_t group);

struct value summary_result(const struct summary *, size_t output,
    uint32_t group, struct rational *room);

/* Every group, in the order of output. The caller owns the array. */
uint32_t *summary_order(const struct summary *);

/* Puts some groups in that order, as the columns from one on would have it. */
void summary_sort(
    const struct summary *, uint32_t *ids, size_t count, size_t first_column);

#endif
