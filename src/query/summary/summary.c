#include "query/summary/summary.h"
#include "engine/driver.h"
#include "engine/group/group_order.h"
#include "lib/base/memory.h"
#include "query/rows/guard.h"
#include "query/summary/series.h"

struct scratch {
	struct grouping grouping;
	struct series_rows series;
	struct vector vectors[]; /* by node */
};

/* The one being opened or run. */
static struct summary *current;
static binder *bind_others;

void
list_metrics(const struct metric *metrics, const char **names)
{
	while ((*names++ = metrics++->name) != NULL)
		continue;
}

static bool
bind(struct header *header)
{
	return groups_bind(&current->groups, header, current->group_names) &&
	    (current->series == NULL ||
		times_bind(&current->series->time, header)) &&
	    bind_others(header);
}

void
summary_open(struct summary *s, struct words files, binder *others)
{
	current = s;
	bind_others = others;
	s->groups.ignore_case = reporting.ignore_case;
	s->groups.see_name = guard_group_name;
	if (s->is_side_table)
		open_side_table(&s->table, files.items[0], bind);
	else
		open_input(&s->table, files, bind);
}

size_t
summary_numbers(struct summary *s, size_t column)
{
	return graph_apply_to(
	    &s->graph, &numbers_term, graph_column(&s->graph, column), NONE);
}

static size_t
find_fold(struct summary *s, struct fold fold)
{
	char bytes[offsetof(struct fold, states) + PADDING] = "";
	const struct text key = { memcpy(bytes, &fold,
				      offsetof(struct fold, states)),
		offsetof(struct fold, states) };
	const size_t index = keyset_add(&s->known_folds, key, keyset_hash(key));

	s->fold_count = s->known_folds.count;
	ENLARGE(s->folds, s->fold_capacity, s->fold_count)[index] = fold;
	return index;
}

struct measure *
summary_measure(
    struct summary *s, const struct metric *metric, const struct cast *cast)
{
	struct measure measure = { metric, text_of(metric->name),
		.folds = { NONE, NONE } };

	for (size_t p = 0;
	     p < MOST_PARTS_OF_METRIC && metric->parts[p].accumulator != NULL;
	     p++) {
		struct fold fold = { metric->parts[p].accumulator,
			.extra = NONE };

		if (fold.accumulator->variant != NULL &&
		    (fold.extra = cast->nodes[ROLE_EXTRA]) != NONE)
			fold.accumulator = fold.accumulator->variant;
		for (size_t i = 0; i < MOST_INPUTS; i++)
			fold.inputs[i] = graph_apply(
			    &s->graph, metric->parts[p].inputs[i], cast);
		measure.folds[p] = find_fold(s, fold);
	}
	ENLARGE(s->measures, s->measure_capacity, s->measure_count + 1);
	s->measures[s->measure_count] = measure;
	return &s->measures[s->measure_count++];
}

/* The lanes of a series share their folds, and have a state each. */
static size_t
states_per_group(const struct summary *s)
{
	return s->series != NULL ? summary_lanes(s) : 1;
}

void
summary_make_states(struct summary *s)
{
	const size_t count =
	    (groups_count(&s->groups) + 1) * states_per_group(s);

	for (struct fold *fold = s->folds; fold < s->folds + s->fold_count;
	     fold++)
		if (count > fold->capacity)
			fold->states = enlarge_table(fold->states,
			    &fold->capacity, count, fold->accumulator->size);
}

static bool
map(struct batch *batch, void *scratch)
{
	struct scratch *const own = scratch;

	return graph_compute(&current->graph, batch, own->vectors) &&
	    (current->series == NULL ||
		series_map(current, batch, own->vectors, &own->series)) &&
	    groups_map(&current->groups, batch, &own->grouping);
}

static void
tally_left_out(const struct graph *graph, const struct vector *vectors)
{
	for (size_t n = 0; n < graph->count; n++)
		for (size_t i = 0; i < MOST_REASONS_TO_LEAVE; i++)
			if (vectors[n].left_out[i] > 0)
				tally_unused(graph->nodes[n].term->reasons[i],
				    vectors[n].left_out[i]);
}

static void
feed_fold(struct fold *fold, const struct vector *vectors, const uint32_t *ids,
    size_t count)
{
	struct feed feed = { count, ids,
		.extra = fold->extra != NONE ? &vectors[fold->extra] : NULL };

	for (size_t i = 0; i < MOST_INPUTS && fold->inputs[i] != NONE; i++)
		feed.inputs[i] = &vectors[fold->inputs[i]];
	if (feed.inputs[0] != NULL && feed.inputs[0]->type != TYPE_UNKNOWN)
		fold->type = feed.inputs[0]->type;
	fold->accumulator->add(fold, &feed);
}

static bool
commit(struct batch *batch, void *scratch)
{
	struct scratch *const own = scratch;
	struct summary *const s = current;
	const uint32_t *const ids =
	    groups_commit(&s->groups, batch, &own->grouping);

	summary_make_states(s);
	if (s->see != NULL)
		s->see(batch, own->vectors);
	if (messages.verbose)
		tally_left_out(&s->graph, own->vectors);
	if (s->series != NULL)
		series_commit(s, batch, own->vectors, ids, &own->series);
	else
		for (size_t i = 0; i < s->fold_count; i++)
			feed_fold(
			    &s->folds[i], own->vectors, ids, batch->count);
	return true;
}

void
summary_run(struct summary *s)
{
	const struct tool tool = { .map = map,
		.commit = commit,
		.scratch_size = sizeof(struct scratch) +
		    s->graph.count * sizeof(struct vector),
		.skips_empty_rows = true,
		.minds_totals = true };

	current = s;
	summary_make_states(s);
	if (s->series != NULL)
		timeline_run(
		    s->timeline = series_timeline(s), &s->table, &tool);
	else
		run(&s->table, &tool);
	s->groups_read = groups_count(&s->groups);
}

static void *
state_of(const struct summary *s, size_t measure, size_t part, uint32_t group)
{
	const size_t index = s->measures[measure].folds[part],
		     each = states_per_group(s);

	if (index == NONE)
		return NULL;
	char *const states = s->folds[index].states;
	const size_t lane = each > 1 ? measure / (s->measure_count / each) : 0;

	return states +
	    (group * each + lane) * s->folds[index].accumulator->size;
}

void *
summary_state(const struct summary *s, size_t measure, uint32_t group)
{
	return state_of(s, measure, 0, group);
}

struct value
summary_result(const struct summary *s, size_t measure, uint32_t group,
    struct rational *room)
{
	const struct measure *const m = &s->measures[measure];
	const struct outcome outcome = { { state_of(s, measure, 0, group),
					     state_of(s, measure, 1, group) },
		&s->folds[m->folds[0]], m->parameter,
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
		settings.table.decimal == WAY_COMMA ? ',' : '.',
		usable_threads() });
}
