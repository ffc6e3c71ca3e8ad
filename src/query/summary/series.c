/* Turning a summary's rows into points, and the ordered points into steps. */

#include "query/summary/series.h"
#include "query/summary/carry.h"

static void
step(struct summary *s, const struct points *points, const uint32_t *ids,
    bool carried)
{
	const struct vector values = vector_of_numbers(points->payloads);
	const struct vector times = vector_of_instants(points->times);
	const struct step_input input = { points->count, ids,
		{ &values, &times }, s->time, s->timeline, points,
		.carried = carried };

	for (size_t i = 0; i < s->instance_count; i++)
		s->instances[i].accumulator->step(&s->instances[i], &input);
}

static void
consume(void *summary, const struct points *points)
{
	struct summary *const s = summary;

	if (s->carry != NULL)
		carry_consume(s, points, step);
	else
		step(s, points, points->series, false);
}

static void
add_points(struct summary *s, const struct points *points)
{
	if (s->carry != NULL)
		carry_add(s, points);
	else
		timeline_add(s->timeline, points);
}

static void
reset(void *summary)
{
	struct summary *const s = summary;

	if (s->carry != NULL)
		carry_reset(s->carry);
	for (struct accumulator_instance *instance = s->instances;
	     instance < s->instances + s->instance_count; instance++) {
		if (instance->accumulator->reset != NULL)
			instance->accumulator->reset(instance);
		memset(instance->states, 0,
		    instance->capacity * instance->accumulator->state_size);
	}
}

static const char *
describe(void *summary, uint32_t series)
{
	static struct buffer shown;
	const struct summary *const s = summary;
	const size_t width = summary_value_count(s);
	const uint32_t id = s->carry != NULL ?
	    carry_member(s->carry, series / width) :
	    (uint32_t)(series / width);
	const char *const group = s->groups.columns.count == 0 ?
	    "" :
	    group_label(&s->groups, id, s->carry == NULL);

	shown.len = 0;
	if (*group != '\0')
		buffer_printf(&shown, " in group %s", group);
	if (width > 1)
		buffer_printf(&shown, " in column %s",
		    SHOW(s->spec.value_columns->items[series % width].name));
	return buffer_string(&shown);
}

struct timeline *
series_timeline(struct summary *s)
{
	if (s->series->carries)
		s->carry = carry_new();
	return timeline_new(&(struct timeline_client){ .time = &s->series->time,
	    .payload_size = s->carry != NULL ? sizeof(struct carried_payload) :
					       sizeof(struct number),
	    .several_series =
		s->groups.columns.count > 0 || summary_value_count(s) > 1,
	    .consume = consume,
	    .context = s,
	    .reset = s->series->writes_rows ? NULL : reset,
	    .digester = s->series->digester,
	    .describe = describe });
}

/* A value with no time makes a bad row. */
static bool
check_times(struct batch *batch, const struct kernel_call *call,
    struct series_rows *rows)
{
	const struct number *const values = vector_numbers(&call->out);
	const struct instant *const times = rows->times;
	const size_t count = batch->count;

	for (size_t i = 0; i < count; i++)
		if (unlikely(times[i].grain == GRAIN_MISSING) &&
		    values[i].kind != NUMBER_MISSING)
			return refuse_timeless(
			    batch, batch->selected[i], call->column);
	return true;
}

static bool
are_rising(const struct instant *times, size_t count)
{
	bool rising = true;

	for (size_t i = 1; i < count; i++)
		rising &= times[i].whole > times[i - 1].whole;
	return rising;
}

bool
series_map(const struct summary *s, struct batch *batch,
    const struct kernel_call *calls, struct series_rows *rows)
{
	const struct series *const series = s->series;
	const bool timed = series->time.columns.count > 0;

	rows->times = timed ? read_times(batch, &series->time) :
			      batch_array(batch, sizeof(*rows->times));
	for (size_t v = 0;
	     timed && rows->times != NULL && v < summary_value_count(s); v++)
		if (!check_times(batch, &calls[series->values[v]], rows))
			return false;
	rows->all_filled = summary_value_count(s) == 1 &&
	    count_missing(vector_numbers(&calls[series->values[0]].out),
		batch->count) == 0;
	rows->rising = timed && rows->times != NULL &&
	    s->groups.columns.count == 0 &&
	    are_rising(rows->times, batch->count);
	return rows->times != NULL;
}

/*
 * Adds the values that are not missing, and returns how many rows had none. It
 * goes row by row, so that a tool that streams writes its rows in input order.
 */
INLINE size_t
add_filled(struct summary *s, struct batch *batch,
    const struct kernel_call *calls, const uint32_t *ids,
    const struct instant *all_times, size_t width)
{
	static struct number
	    values[POINTS_AT_ONCE + PADDING / sizeof(struct number)];
	static struct instant times[POINTS_AT_ONCE];
	static uint32_t series[POINTS_AT_ONCE], rows[POINTS_AT_ONCE];
	struct points points = { 0, series, times, values, batch, rows };
	const size_t *const nodes = s->series->values;
	const bool keeps_missing = s->series->keeps_missing;
	const size_t count = batch->count;
	size_t unused = 0, n = 0;

	for (size_t i = 0; i < count; i++) {
		bool used = false;

		for (size_t v = 0; v < width; v++) {
			const struct number *const numbers =
			    calls[nodes[v]].out.items;
			const bool filled = keeps_missing ?
			    all_times[i].grain != GRAIN_MISSING :
			    numbers[i].kind != NUMBER_MISSING;

			values[n] = numbers[i];
			times[n] = all_times[i];
			series[n] = (uint32_t)(ids[i] * width + v);
			rows[n] = batch->selected[i];
			used |= filled;
			if ((n += filled) == POINTS_AT_ONCE) {
				points.count = n;
				add_points(s, &points);
				n = 0;
			}
		}
		unused += !used;
	}
	points.count = n;
	add_points(s, &points);
	return unused;
}

void
series_commit(struct summary *s, struct batch *batch,
    const struct kernel_call *calls, const uint32_t *ids,
    const struct series_rows *rows)
{
	const size_t width = summary_value_count(s);
	size_t unused = 0;

	if (groups_count(&s->groups) * width > UINT32_MAX)
		die("more than %u series; split the input", UINT32_MAX);
	if (s->series->time.columns.count == 0)
		number_rows(batch, rows->times);

	if (rows->all_filled)
		add_points(s,
		    &(struct points){ batch->count, ids, rows->times,
			vector_numbers(&calls[s->series->values[0]].out), batch,
			batch->selected, rows->rising });
	else
		unused = width == 1 ?
		    add_filled(s, batch, calls, ids, rows->times, 1) :
		    add_filled(s, batch, calls, ids, rows->times, width);
	tally_unused("missing value", unused);
	s->series->has_points |= unused < batch->count;
}
