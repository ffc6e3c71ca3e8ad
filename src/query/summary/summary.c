/* Planning a summary, its map and commit, and its results. */

#include "query/summary/summary.h"
#include "engine/group/groups.h"
#include "lib/base/memory.h"
#include "lib/number/format.h"
#include "query/summary/series.h"
#include "query/summary/steps.h"

struct summary_scratch {
	struct group_scratch grouping;
	struct series_rows series;
	struct step_scratch steps;
	struct kernel_call calls[]; /* by node */
};

void
list_metrics(const struct metric *metrics, const char **names)
{
	while ((*names++ = metrics++->name) != NULL)
		continue;
}

static bool
bind(void *context, struct header *header)
{
	struct summary *const s = context;

	return groups_bind(&s->groups, header, s->spec.group_names) &&
	    (s->series == NULL || times_bind(&s->series->time, header)) &&
	    s->spec.bind(s->spec.context, header);
}

void
summary_open(
    struct summary *s, const struct summary_spec *spec, struct words files)
{
	*s = (struct summary){ .spec = *spec,
		.series = spec->series,
		.time = spec->series != NULL ? &spec->series->time : NULL,
		.time_node = NONE };
	groups_init(&s->groups, spec->ignore_case);

	if (s->spec.is_side_table)
		open_side_table(&s->table, files.items[0], bind, s);
	else
		open_input(&s->table, files, bind, s);
}

size_t
summary_times(struct summary *s, struct time_order *time)
{
	s->time = time;
	return s->time_node = graph_times(&s->graph, time);
}

/* Gives the instance its inputs. A weight or a time may select a variant. */
static void
bind_inputs(struct summary *s, struct accumulator_instance *instance,
    const struct kernel *const *inputs, const struct bindings *bindings)
{
	const struct accumulator *const plain = instance->accumulator;
	const struct accumulator *const variant =
	    plain->weighted != NULL ? plain->weighted : plain->timed;
	const size_t extra =
	    bindings->nodes[plain->weighted != NULL ? WEIGHT_PARAMETER :
						      TIME_PARAMETER];
	size_t count = 0;

	for (size_t i = 0; i < MAX_INPUTS; i++) {
		instance->inputs[i] =
		    graph_apply(&s->graph, inputs[i], bindings);
		count += plain->inputs[i] != TYPE_NONE;
	}
	if (variant != NULL && extra != NONE) {
		assert(count < MAX_INPUTS);
		instance->accumulator = variant;
		instance->inputs[count] = extra;
	}
}

/*
 * Returns the index of one of a metric's accumulators, which others may share.
 */
static size_t
find_instance(struct summary *s, const struct metric *metric, size_t part,
    const struct bindings *bindings)
{
	static const enum type of_series[MAX_INPUTS] = { TYPE_NUMBER,
		TYPE_INSTANT };
	struct accumulator_instance instance = {
		metric->aggregate->accumulators[part]
	};

	bind_inputs(s, &instance, metric->inputs[part], bindings);
	for (size_t i = 0; i < MAX_INPUTS; i++)
		require_type(metric->name, i, instance.accumulator->inputs[i],
		    s->series != NULL ?
			of_series[i] :
			graph_type(&s->graph, instance.inputs[i]));
	const size_t index = keyset_add_bytes(&s->known_instances, &instance,
	    offsetof(struct accumulator_instance, states));

	s->instance_count = s->known_instances.count;
	ENLARGE(s->instances, s->instance_capacity, s->instance_count);
	s->instances[index] = instance;
	return index;
}

struct summary_column
summary_plan_column(struct summary *s, const struct metric *metric,
    const struct bindings *bindings)
{
	struct summary_column output = { metric, text_of(metric->name),
		number_whole(metric->argument) };

	for (size_t part = 0; part < MAX_ACCUMULATORS; part++)
		output.instances[part] = metric->aggregate != NULL &&
			metric->aggregate->accumulators[part] != NULL ?
		    find_instance(s, metric, part, bindings) :
		    NONE;
	return output;
}

struct summary_column *
summary_append(struct summary *s, struct summary_column column)
{
	ENLARGE(s->outputs, s->output_capacity, s->output_count + 1);
	s->outputs[s->output_count] = column;
	return &s->outputs[s->output_count++];
}

struct summary_column *
summary_add_column(struct summary *s, const struct metric *metric,
    const struct bindings *bindings)
{
	return summary_append(s, summary_plan_column(s, metric, bindings));
}

/*
 * In a series, the value columns share their accumulators but not their states.
 */
static size_t
states_per_group(const struct summary *s)
{
	return s->series != NULL ? summary_value_count(s) : 1;
}

void
summary_make_states(struct summary *s)
{
	/* A result may be a text within a state, so the states are padded. */
	const size_t count =
	    (groups_count(&s->groups) + 1) * states_per_group(s) +
	    PADDING / sizeof(uint64_t);

	for (struct accumulator_instance *instance = s->instances;
	     instance < s->instances + s->instance_count; instance++)
		if (count > instance->capacity)
			instance->states =
			    enlarge_table(instance->states, &instance->capacity,
				count, instance->accumulator->state_size);
}

static bool
map(void *context, struct batch *batch, void *scratch)
{
	const struct summary *const s = context;
	struct summary_scratch *const own = scratch;

	if (!graph_compute(&s->graph, batch, own->calls) ||
	    (s->series != NULL &&
		!series_map(s, batch, own->calls, &own->series)) ||
	    !groups_map(&s->groups, batch, &own->grouping))
		return false;
	if (s->series == NULL)
		steps_map(s, batch, own->calls, &own->grouping, &own->steps);
	return true;
}

static void
count_left_out(struct summary *s, const struct kernel_call *calls)
{
	for (size_t n = 0; n < s->graph.count; n++)
		for (size_t i = 0; i < MAX_LEFT_OUT_REASONS; i++) {
			const char *const reason =
			    s->graph.nodes[n].kernel->reasons[i];

			s->left_out[n][i] += calls[n].left_out[i];
			if (reason != NULL && calls[n].left_out[i] > 0)
				tally_unused(reason, calls[n].left_out[i]);
		}
}

static bool
commit(void *context, struct batch *batch, void *scratch)
{
	struct summary_scratch *const own = scratch;
	struct summary *const s = context;
	const uint32_t *const ids =
	    groups_commit(&s->groups, batch, &own->grouping);

	summary_make_states(s);
	/* If the timeline reads the input again, that is another table. */
	checks_rows(batch->table == &s->table ? s->checks : NULL,
	    &(struct checked_rows){ batch, .groups = ids,
		.times = s->time_node != NONE ?
		    vector_instants(&own->calls[s->time_node].out) :
		    own->series.times,
		.calls = own->calls });
	count_left_out(s, own->calls);
	if (s->series != NULL)
		series_commit(s, batch, own->calls, ids, &own->series);
	else
		steps_commit(s, batch, own->calls, ids, &own->steps);
	return true;
}

void
summary_run(struct summary *s, struct checks *checks)
{
	const struct tool tool = { .map = map,
		.commit = commit,
		.context = s,
		.checks = checks,
		.scratch_size = sizeof(struct summary_scratch) +
		    s->graph.count * sizeof(struct kernel_call),
		.skips_empty_rows = true };

	for (struct accumulator_instance *instance = s->instances;
	     instance < s->instances + s->instance_count; instance++)
		if (instance->accumulator->new_shared != NULL)
			instance->shared = instance->accumulator->new_shared();
	s->checks = checks;
	s->left_out = allocate(s->graph.count, sizeof(*s->left_out));
	summary_make_states(s);
	if (s->series != NULL)
		timeline_run(
		    s->timeline = series_timeline(s), &s->table, &tool);
	else
		run_tool(&s->table, &tool);
	s->groups_read = groups_count(&s->groups);
	checks_finish(checks);
}

static void *
state_of(const struct summary *s, const struct summary_column *column,
    size_t part, uint32_t group)
{
	const size_t index = column->instances[part],
		     each = states_per_group(s);

	if (index == NONE)
		return NULL;
	char *const states = s->instances[index].states;
	const size_t v = each > 1 ?
	    (size_t)(column - s->outputs) / (s->output_count / each) :
	    0;

	return states +
	    (group * each + v) * s->instances[index].accumulator->state_size;
}

void *
summary_state(const struct summary *s, size_t output, uint32_t group)
{
	return state_of(s, &s->outputs[output], 0, group);
}

struct value
summary_column_result(const struct summary *s,
    const struct summary_column *column, uint32_t group, struct rational *room)
{
	const struct aggregate *const aggregate = column->metric->aggregate;
	const struct accumulator_instance *const first =
	    &s->instances[column->instances[0]];
	const struct value result = aggregate->final(
	    &(struct final_input){ .states = { state_of(s, column, 0, group),
				       state_of(s, column, 1, group) },
		.input_type = first->input_type,
		.weighted =
		    first->accumulator == aggregate->accumulators[0]->weighted,
		.filled_in =
		    group >= s->groups_read && group < groups_count(&s->groups),
		.argument = column->argument,
		.room = room });

	assert(result.type == TYPE_NONE ||
	    is_of_type(aggregate->result, result.type));
	if (column->metric->rounding == ROUND_FROM_15_DIGITS &&
	    result.type == TYPE_RATIONAL)
		return value_of_wide(wide_to_15_digits(
		    finite_or_die(rational_to_double(result.rational))));
	return result;
}

struct value
summary_result(const struct summary *s, size_t output, uint32_t group,
    struct rational *room)
{
	const struct summary_column *const column = &s->outputs[output];

	return column->results != NULL ?
	    column->results[group] :
	    summary_column_result(s, column, group, room);
}

uint32_t *
summary_order(const struct summary *s)
{
	const size_t count = groups_count(&s->groups);
	uint32_t *const ids = allocate(count, sizeof(*ids));

	for (uint32_t id = 0; id < count; id++)
		ids[id] = id;
	summary_sort(s, ids, count, 0);
	return ids;
}

void
summary_sort(
    const struct summary *s, uint32_t *ids, size_t count, size_t first_column)
{
	groups_sort(&s->groups, ids, count,
	    (struct group_order){
		first_column, s->table.options, usable_threads() });
}
