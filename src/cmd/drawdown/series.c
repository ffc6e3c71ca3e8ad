/* --series writes every row with its peak and drawdown. */

#include "cmd/drawdown/drawdown.h"
#include "lib/base/memory.h"
#include "query/series/sort.h"

/*
 * This `percent`, which no cell has, marks a waiting value that is not a row.
 */
#define CARRIED 2

/*
 * The timeline does not pass on the series one after another in output order.
 * So with several series, the points wait in a second sorter, by their series'
 * rank.
 */
static bool reordering, is_waiting;
static struct point_sorter waiting;
static size_t all_memory;
static uint32_t *series_by_rank;

/* The two sorters share --memory. */
static void
start_waiting(const struct timeline *timeline)
{
	const size_t count =
	    groups_count(&job.summary.groups) * job.values.count;

	is_waiting = true;
	point_sorter_init(&waiting, sizeof(struct number), true, false, NULL,
	    all_memory -
		MIN(timeline_memory(timeline), job.series.time.memory));
	series_by_rank = allocate(count, sizeof(*series_by_rank));
	for (uint32_t series = 0; series < count; series++)
		series_by_rank[series_rank(series)] = series;
}

static void
hold(const struct step_input *in)
{
	struct points ranked = *in->points;
	struct number carried[1 + PADDING / sizeof(struct number)];
	uint32_t ranks[POINTS_AT_ONCE];

	assert(in->count <= POINTS_AT_ONCE);
	if (!is_waiting)
		start_waiting(in->timeline);
	for (size_t i = 0; i < in->count; i++)
		ranks[i] = (uint32_t)series_rank(in->ids[i]);
	ranked.series = ranks;
	if (in->carried) {
		carried[0] = *vector_numbers(in->vectors[0]);
		carried[0].percent = CARRIED;
		ranked.payloads = carried;
	}
	point_sorter_add(&waiting, &ranked);
}

/* A point that must wait is still stepped now, so that an error comes first. */
static void
add(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct number *const values = vector_numbers(in->vectors[0]);
	const struct instant *const times = vector_instants(in->vectors[1]);
	struct drawdown *const states = instance->states;

	for (size_t i = 0; i < in->count; i++) {
		struct drawdown *const d = &states[in->ids[i]];

		if (unlikely(drawdown_step(d, &job.basis, values[i]) ==
			STEP_UNDEFINED)) {
			write_series_rows();
			refuse_peak(in, i);
		}
		if (!reordering && !in->carried)
			add_series_row(in->ids[i], times[i], d);
	}
	if (reordering)
		hold(in);
	else if (in->points->batch != NULL)
		write_series_rows();
}

static void
add_reordered(void *context, const struct points *points)
{
	static struct drawdown d;
	static uint32_t rank;
	const struct number *const values = points->payloads;

	(void)context;
	for (size_t i = 0; i < points->count; i++) {
		if (points->series[i] != rank)
			d = (struct drawdown){ 0 };
		rank = points->series[i];
		drawdown_step(&d, &job.basis, values[i]);
		if (values[i].percent != CARRIED)
			add_series_row(
			    series_by_rank[rank], points->times[i], &d);
	}
}

static void
start(void)
{
	static const struct accumulator accumulator = { POINT_INPUTS,
		sizeof(struct drawdown), add };
	static const char *const headings[] = { "time", "value", "peak",
		"drawdown", NULL };

	start_table(&accumulator, headings);
	job.series.writes_rows = true;
	reordering = job.series.time.ordering == ORDERING_SORT &&
	    (job.summary.groups.columns.count > 0 || job.values.count > 1);
	all_memory = job.series.time.memory;
	if (reordering)
		job.series.time.memory = all_memory / 4 * 3;
}

static void
finish_view(void)
{
	require_value();
	if (is_waiting)
		point_sorter_finish(&waiting, add_reordered, NULL);
	write_series_rows();
}

const struct view series_view = { start, finish_view };
