/* Divides the accumulators' work between the map and the commit. */

#include "query/summary/steps.h"
#include "lib/base/memory.h"

/* Copying a state must cost much less than adding its rows. */
#define MIN_MEAN_RUN 8

static struct step_input
input_of(const struct summary *s, size_t index, const struct kernel_call *calls,
    struct step_scratch *own, const uint32_t *ids, size_t count)
{
	const size_t *const nodes = s->instances[index].inputs;
	struct step_input in = { count, ids, .time = s->time,
		.prepared = &own->instances[index].prepared };

	for (size_t i = 0; i < MAX_INPUTS && nodes[i] != NONE; i++)
		in.vectors[i] = &calls[nodes[i]].out;
	return in;
}

/*
 * Finds the runs of new keys that reach to the batch's end. The batch's first
 * run is left out, since its group probably began in the batch before.
 */
static void
find_runs(
    struct step_scratch *own, const struct group_scratch *grouping, size_t rows)
{
	const struct new_key *const keys = buffer_items(&grouping->new_keys);
	const size_t count = grouping->new_keys.len / sizeof(*keys);
	size_t first = count, start = rows;

	while (first > 0 && keys[first - 1].end == start &&
	    keys[first - 1].first > 0)
		start = keys[--first].first;
	own->run_count = count - first;
	if (start > rows / 2 || rows - start < MIN_MEAN_RUN * own->run_count)
		own->run_count = 0;
	own->runs = own->run_count > 0 ? keys + first : NULL;
}

/* Each run gets a state of its own. The rows before them share a spare one. */
static const uint32_t *
number_runs(struct batch *batch, const struct step_scratch *own)
{
	uint32_t *const ids = batch_array(batch, sizeof(*ids));
	uint32_t i = 0;

	for (; i < own->runs->first; i++)
		ids[i] = (uint32_t)own->run_count;
	for (uint32_t run = 0; run < own->run_count; run++)
		for (const uint32_t end = own->runs[run].end; i < end; i++)
			ids[i] = run;
	return ids;
}

void
steps_map(const struct summary *s, struct batch *batch,
    const struct kernel_call *calls, const struct group_scratch *grouping,
    struct step_scratch *own)
{
	if (own->instances == NULL)
		own->instances =
		    allocate(s->instance_count, sizeof(*own->instances));
	find_runs(own, grouping, batch->count);
	const uint32_t *const run_ids =
	    own->run_count > 0 ? number_runs(batch, own) : NULL;

	for (size_t i = 0; i < s->instance_count; i++) {
		const struct accumulator *const a = s->instances[i].accumulator;
		struct step_input in =
		    input_of(s, i, calls, own, grouping->ids, batch->count);

		if (a->prepare != NULL)
			a->prepare(&s->instances[i], &in);
		if (!a->is_pure || run_ids == NULL)
			continue;
		const size_t size = (own->run_count + 1) * a->state_size;
		struct accumulator_instance copy = { a,
			.states = memset(
			    buffer_array(&own->instances[i].states, size, 1), 0,
			    size) };

		in.ids = run_ids;
		a->step(&copy, &in);
	}
}

/* Whether each run has proved to hold the first rows of its group. */
static bool
runs_are_new(const struct summary *s, const struct batch *batch,
    const struct step_scratch *own)
{
	const uint32_t *const firsts = buffer_items(&s->groups.new_rows);
	const size_t count = s->groups.new_rows.len / sizeof(*firsts);

	if (own->run_count == 0 || count < own->run_count)
		return false;
	for (size_t run = 0; run < own->run_count; run++)
		if (firsts[count - own->run_count + run] !=
		    batch->selected[own->runs[run].first])
			return false;
	return true;
}

void
steps_commit(struct summary *s, const struct batch *batch,
    const struct kernel_call *calls, const uint32_t *ids,
    struct step_scratch *own)
{
	const bool are_new = runs_are_new(s, batch, own);

	for (size_t i = 0; i < s->instance_count; i++) {
		struct accumulator_instance *const instance = &s->instances[i];
		const size_t size = instance->accumulator->state_size;
		const bool stepped = are_new && instance->accumulator->is_pure;
		const struct step_input in = input_of(s, i, calls, own, ids,
		    stepped ? own->runs->first : batch->count);
		char *const states = instance->states;

		if (in.vectors[0] != NULL)
			instance->input_type = in.vectors[0]->type;
		instance->accumulator->step(instance, &in);
		for (size_t run = 0; stepped && run < own->run_count; run++)
			memcpy(states + ids[own->runs[run].first] * size,
			    own->instances[i].states.data + run * size, size);
	}
}
