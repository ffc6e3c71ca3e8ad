/*
 * Reads the history in --train as a summary of its own. A step is the
 * difference between two values of a series that are one season apart. The mean
 * size of the steps is the series' scale.
 */

#include <stdlib.h>

#include "cmd/mape/mape.h"
#include "lib/base/memory.h"
#include "lib/stat/total.h"
#include "query/check/checks.h"

struct steps {
	struct total sizes, squares;
	struct number *season; /* a ring of the last job.season values */
	size_t capacity, filled, next;
	struct instant end; /* the time of the last value */
};

static size_t values_node;
static struct series series = { .values = &values_node, .keeps_missing = true };
static struct summary history;

/* These describe the table of forecasts. */
static const struct header *main_header;
static size_t main_actual;
static const struct list *main_keys;
static struct groups series_finder; /* from its rows to the history's groups */

static size_t actual; /* the history's column of values */
static struct instant *ends;
struct scale *scales;

static void
add_step(struct steps *steps, struct number value, struct number earlier)
{
	const struct wide_decimal step =
	    wide_subtract(wide_of(value), wide_of(earlier));

	steps->sizes.count++;
	total_add(&steps->sizes, wide_abs(step));
	if (has_trait(BY_SQUARED_STEP))
		total_add(&steps->squares, wide_multiply(step, step));
}

static void
add_values(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct number *const values = vector_numbers(in->vectors[0]);
	const struct instant *const times = vector_instants(in->vectors[1]);
	struct steps *const all = instance->states;

	for (size_t i = 0; i < in->count; i++) {
		struct steps *const s = &all[in->ids[i]];

		PREFETCH_STATE(all, in, i);
		if (s->next == s->capacity) {
			s->capacity = MIN(2 * s->capacity + 1, job.season);
			s->season = reallocate(
			    s->season, s->capacity, sizeof(*s->season));
		}
		if (s->filled < job.season)
			s->filled++;
		else if (values[i].kind != NUMBER_MISSING &&
		    s->season[s->next].kind != NUMBER_MISSING)
			add_step(s, values[i], s->season[s->next]);
		if (values[i].kind != NUMBER_MISSING)
			s->end = times[i];
		s->season[s->next] = values[i];
		s->next = s->next + 1 < job.season ? s->next + 1 : 0;
	}
}

static void
free_seasons(struct accumulator_instance *instance)
{
	struct steps *const all = instance->states;

	for (size_t i = 0; i < instance->capacity; i++)
		free(all[i].season);
}

static const struct accumulator steps_accumulator = { { TYPE_NUMBER,
							  TYPE_INSTANT },
	sizeof(struct steps), add_values, .reset = free_seasons };

/* find_scales reads the states itself, so there is no final function. */
static const struct aggregate steps_aggregate = { { &steps_accumulator } };
static const struct metric steps_metric = { "steps", &steps_aggregate };

/* Binds the history's column that has the name of a forecast table's key. */
static bool
bind_key(struct header *header, const struct list_item *key)
{
	struct list *const keys = &history.groups.columns;
	const struct text name = main_header->names[key->column];
	size_t column;

	if (job.keys == NULL && !header_knows(header, name))
		return header_complain(header,
		    "the history has no column \"%s\", which -g names; "
		    "say what names a series with -k",
		    SHOW(name));
	if (!header_find(header, name, &column))
		return false;
	list_add(keys, header, column);
	keys->items[keys->count - 1].period = key->period;
	keys->items[keys->count - 1].suffixes = key->suffixes;
	return true;
}

static bool
bind(void *context, struct header *header)
{
	(void)context;
	for (size_t i = 0; i < main_keys->count; i++)
		if (!bind_key(header, &main_keys->items[i]))
			return false;
	return header_find(header, main_header->names[main_actual], &actual);
}

static double
mean_of(const struct total *total, uint64_t count, bool root)
{
	struct rational mean;

	total_rational(total, &mean);
	rational_divide(&mean, wide_exact(MAX(count, 1), 0));
	mean.root = root;
	return rational_to_double(&mean);
}

static void
find_scales(void)
{
	const size_t count = groups_count(&history.groups);

	scales = allocate(count + 1, sizeof(*scales));
	ends = allocate(count, sizeof(*ends));
	for (uint32_t id = 0; id < count; id++) {
		const struct steps *const s = summary_state(&history, 0, id);

		ends[id] = s->end;
		scales[id + 1].step = mean_of(&s->sizes, s->sizes.count, false);
		if (has_trait(BY_SQUARED_STEP))
			scales[id + 1].root =
			    mean_of(&s->squares, s->sizes.count, true);
	}
	free_seasons(&history.instances[0]);
	free(history.instances[0].states);
}

void
read_history(
    const struct header *header, size_t actual_column, const struct list *keys)
{
	const struct bindings bindings = empty_bindings();

	main_header = header;
	main_actual = actual_column;
	main_keys = keys;
	time_order_init(&series.time, timing);
	if (timing->time == NULL)
		series.time.ordering = ORDERING_INPUT;
	summary_open(&history,
	    &(struct summary_spec){ .ignore_case = reporting->ignore_case,
		.is_side_table = true,
		.bind = bind,
		.series = &series },
	    (struct words){ &job.train, 1 });
	if (series.time.ordering == ORDERING_INPUT)
		series.time.columns.count = 0;
	values_node = graph_numbers(&history.graph, actual);
	summary_add_column(&history, &steps_metric, &bindings);
	summary_run(&history,
	    checks_for((struct check_subject){ .summary = &history,
		.needs_one_series = timing->time == NULL }));
	find_scales();
	groups_init_view(&series_finder, &history.groups, keys);
}

static bool
find_series(struct kernel_call *call)
{
	struct group_scratch *const scratch = call->scratch;

	if (!groups_map(&series_finder, call->batch, scratch))
		return false;
	call->out = vector_of_groups(scratch->ids);
	return true;
}

const struct kernel series_kernel = { "series", find_series, TYPE_GROUP,
	.scratch_size = sizeof(struct group_scratch) };

const struct history_ends *
history_ends(struct graph *graph)
{
	static struct history_ends result;

	result = (struct history_ends){ &history, ends,
		graph_apply_to(graph, &series_kernel, NONE, NONE) };
	return &result;
}
