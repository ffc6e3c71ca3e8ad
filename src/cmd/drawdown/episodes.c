/* --episodes writes the falls of each series, deepest first. */

#include <stdlib.h>

#include "cmd/drawdown/drawdown.h"
#include "lib/base/memory.h"
#include "lib/stat/episode.h"

struct state {
	struct drawdown drawdown;
	struct episode open;
};

static struct fall {
	uint32_t series;
	struct episode episode;
} * falls;
static size_t fall_count, fall_capacity;

static void
keep(uint32_t series, const struct episode *episode)
{
	ENLARGE(falls, fall_capacity, fall_count + 1);
	falls[fall_count++] = (struct fall){ series, *episode };
}

static void
add(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct number *const values = vector_numbers(in->vectors[0]);
	const struct instant *const times = vector_instants(in->vectors[1]);
	struct state *const states = instance->states;
	struct episode ended;
	enum drawdown_move step;

	for (size_t i = 0; i < in->count; i++) {
		struct state *const s = &states[in->ids[i]];

		if (!add_point(&s->drawdown, in, values, i, &step))
			return;
		if (episode_follow(&s->open, &s->drawdown, &job.basis, step,
			times[i], &ended))
			keep(in->ids[i], &ended);
	}
}

static void
reset(struct accumulator_instance *instance)
{
	(void)instance;
	fall_count = 0;
}

static void
start(void)
{
	static const struct accumulator accumulator = { POINT_INPUTS,
		sizeof(struct state), add, .reset = reset };
	static const char *const headings[] = { "drawdown", "peak_time", "peak",
		"trough_time", "trough", "recovery_time", "fall_rows",
		"recovery_rows", NULL };

	start_table(&accumulator, headings);
}

static int
compare_falls(const void *left, const void *right)
{
	const struct fall *const a = left, *const b = right;

	if (a->series != b->series)
		return ORDER(series_rank(a->series), series_rank(b->series));
	if (a->episode.depth != b->episode.depth)
		return ORDER(b->episode.depth, a->episode.depth);
	return ORDER(a->episode.peak.row, b->episode.peak.row);
}

static void
write_fall(const struct fall *fall)
{
	static struct report_rows rows;
	const struct episode *const e = &fall->episode;
	const struct value cells[] = {
		instant_value(e->peak.time),
		value_of_real(e->peak.level),
		instant_value(e->trough.time),
		value_of_real(e->trough.level),
		instant_value(e->recovery.time),
		value_of_count(e->trough.row - e->peak.row),
		e->recovery.row > 0 ?
		    value_of_count(e->recovery.row - e->trough.row) :
		    NO_VALUE,
	};

	write_labels(&rows, fall->series);
	report_fixed(&rows, e->depth);
	for (size_t i = 0; i < LENGTH(cells); i++)
		report_cell(&rows, cells[i], ROUND_NOT, false);
	report_end_row(&rows);
	report_flush(&rows);
}

static void
finish_view(void)
{
	const struct state *const states = job.summary.instances[0].states;
	const size_t n = groups_count(&job.summary.groups) * job.values.count;

	require_value();
	for (uint32_t series = 0; series < n; series++)
		if (states[series].drawdown.falling)
			keep(series, &states[series].open);
	if (fall_count > 0)
		qsort(falls, fall_count, sizeof(*falls), compare_falls);
	for (size_t i = 0, first = 0; i < fall_count; i++) {
		if (falls[i].series != falls[first].series)
			first = i;
		if (job.top == 0 || i - first < job.top)
			write_fall(&falls[i]);
	}
}

const struct view episodes_view = { start, finish_view };
