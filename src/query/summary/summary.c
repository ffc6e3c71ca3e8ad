#include "query/summary/summary.h"
#include "engine/driver.h"
#include "engine/group/groups.h"
#include "lib/base/memory.h"
#include "query/rows/guard.h"
#include "query/summary/series.h"

struct summary_scratch {
	struct group_scratch grouping;
	struct series_rows series;
	struct kernel_vector vectors[]; /* by node */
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
	    (s->spec.series == NULL ||
		times_bind(&s->spec.series->time, header)) &&
	    s->spec.bind(s->spec.context, header);
}

void
summary_open(
    struct summary *s, const struct summary_spec *spec, struct words files)
{
	*s = (struct summary){ .spec = *spec };
	groups_init(&s->groups, spec->ignore_case);
	s->groups.see_name = guard_group_name;
	if (s->spec.is_side_table)
		open_side_table(&s->table, files.items[0], bind, s);
	else
		open_input(&s->table, files, bind, s);
}

size_t
summary_numbers(struct summary *s, size_t column)
{
	return graph_apply_to(
	    &s->graph, &numbers_kernel, graph_column(&s->graph, column), NONE);
}

static size_t
find_instance(struct summary *s, struct accumulator_instance instance)
{
	char bytes[offsetof(struct accumulator_instance, states) + PADDING] =
	    "";
	const struct text key = { memcpy(bytes, &instance,
				      offsetof(
					  struct accumulator_instance, states)),
		offsetof(struct accumulator_instance, states) };
	const size_t index =
	    keyset_add(&s->known_instances, key, keyset_hash(key));

	s->instance_count = s->known_instances.count;
	ENLARGE(s->instances, s->instance_capacity, s->instance_count)
	[index] = instance;
	return index;
}

struct summary_column *
summary_add_column(struct summary *s, const struct metric *metric,
    const struct bindings *bindings)
{
	struct summary_column output = { metric, text_of(metric->name),
		.instances = { NONE, NONE } };

	for (size_t p = 0;
	     p < MAX_ACCUMULATORS && metric->parts[p].accumulator != NULL;
	     p++) {
		struct accumulator_instance instance = {
			metric->parts[p].accumulator, .extra = NONE
		};

		if (instance.accumulator->variant != NULL &&
		    (instance.extra = bindings->nodes[EXTRA_PARAMETER]) != NONE)
			instance.accumulator = instance.accumulator->variant;
		for (size_t i = 0; i < MAX_INPUTS; i++)
			instance.inputs[i] = graph_apply(
			    &s->graph, metric->parts[p].inputs[i], bindings);
		output.instances[p] = find_instance(s, instance);
	}
	ENLARGE(s->outputs, s->output_capacity, s->output_count + 1);
	s->outputs[s->output_count] = output;
	return &s->outputs[s->output_count++];
}

/* The lanes of a series share their folds, and have a state each. */
static size_t
states_per_group(const struct summary *s)
{
	return s->spec.series != NULL ? summary_value_count(s) : 1;
}

void
summary_make_states(struct summary *s)
{
	const size_t count =
	    (groups_count(&s->groups) + 1) * states_per_group(s);

	for (struct accumulator_instance *instance = s->instances;
	     instance < s->instances + s->instance_count; instance++)
		if (count > instance->capacity)
			instance->states =
			    enlarge_table(instance->states, &instance->capacity,
				count, instance->accumulator->size);
}

static bool
map(void *context, struct batch *batch, void *scratch)
{
	const struct summary *const s = context;
	struct summary_scratch *const own = scratch;

	return graph_compute(&s->graph, batch, own->vectors) &&
	    (s->spec.series == NULL ||
		series_map(s, batch, own->vectors, &own->series)) &&
	    groups_map(&s->groups, batch, &own->grouping);
}

static void
tally_left_out(const struct graph *graph, const struct kernel_vector *vectors)
{
	for (size_t n = 0; n < graph->count; n++)
		for (size_t i = 0; i < MAX_LEFT_OUT_REASONS; i++)
			if (vectors[n].left_out[i] > 0)
				tally_unused(graph->nodes[n].kernel->reasons[i],
				    vectors[n].left_out[i]);
}

static void
step_instance(struct accumulator_instance *instance,
    const struct kernel_vector *vectors, const uint32_t *ids, size_t count)
{
	struct step_input input = { count, ids,
		.extra = instance->extra != NONE ? &vectors[instance->extra] :
						   NULL };

	for (size_t i = 0; i < MAX_INPUTS && instance->inputs[i] != NONE; i++)
		input.inputs[i] = &vectors[instance->inputs[i]];
	if (input.inputs[0] != NULL && input.inputs[0]->type != TYPE_NONE)
		instance->type = input.inputs[0]->type;
	instance->accumulator->add(instance, &input);
}

static bool
commit(void *context, struct batch *batch, void *scratch)
{
	struct summary_scratch *const own = scratch;
	struct summary *const s = context;
	const uint32_t *const ids =
	    groups_commit(&s->groups, batch, &own->grouping);

	summary_make_states(s);
	if (s->see != NULL)
		s->see(batch, own->vectors);
	if (messages.verbose)
		tally_left_out(&s->graph, own->vectors);
	if (s->spec.series != NULL)
		series_commit(s, batch, own->vectors, ids, &own->series);
	else
		for (size_t i = 0; i < s->instance_count; i++)
			step_instance(
			    &s->instances[i], own->vectors, ids, batch->count);
	return true;
}

void
summary_run(struct summary *s)
{
	const struct tool tool = { .map = map,
		.commit = commit,
		.context = s,
		.scratch_size = sizeof(struct summary_scratch) +
		    s->graph.count * sizeof(struct kernel_vector),
		.skips_empty_rows = true,
		.minds_totals = true };

	summary_make_states(s);
	if (s->spec.series != NULL)
		timeline_run(
		    s->timeline = series_timeline(s), &s->table, &tool);
	else
		run_tool(&s->table, &tool);
	s->groups_read = groups_count(&s->groups);
}

static void *
state_of(const struct summary *s, size_t output, size_t part, uint32_t group)
{
	const size_t index = s->outputs[output].instances[part],
		     each = states_per_group(s);

	if (index == NONE)
		return NULL;
	char *const states = s->instances[index].states;
	const size_t value_column =
	    each > 1 ? output / (s->output_count / each) : 0;

	return states +
	    (group * each + value_column) *
	    s->instances[index].accumulator->size;
}

void *
summary_state(const struct summary *s, size_t output, uint32_t group)
{
	return state_of(s, output, 0, group);
}

struct value
summary_result(const struct summary *s, size_t output, uint32_t group,
    struct rational *room)
{
	const struct summary_column *const m = &s->outputs[output];
	const struct final_input outcome = { { state_of(s, output, 0, group),
						 state_of(
						     s, output, 1, group) },
		&s->instances[m->instances[0]], m->parameter,
		group >= s->groups_read && group < groups_count(&s->groups),
		room };

	return m->metric->result(&outcome);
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
	    (struct group_order){ first_column,
		settings->table.decimal == CONVENTION_COMMA ? ',' : '.',
		usable_threads() });
}
