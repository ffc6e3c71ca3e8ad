/* --series writes every row with its peak and drawdown. */

#include "cmd/drawdown/drawdown.h"
#include "engine/sort/sorter.h"

/*
 * The timeline passes on sorted series in the order of their first rows, not in
 * output order. So with several series, the rows wait in a second sorter, which
 * gets half of the memory.
 */
static bool reordering;
static struct sorter waiting;

/* Moves a finished row to the sorter, keyed by its series' rank. */
static void
hold(uint32_t series, struct report_rows *row)
{
	static struct buffer record;

	record.len = 0;
	record_begin(&record);
	key_add_word(&record, series_rank(series));
	record_end_key(&record, 0);
	buffer_add(&record, buffer_text(&row->text));
	record_end(&record, 0);
	sorter_add(&waiting, buffer_text(&record));
	row->start = row->text.len = 0;
}

static void
add(struct accumulator_instance *instance, const struct step_input *in)
{
	const struct number *const values = vector_numbers(in->vectors[0]);
	const struct instant *const times = vector_instants(in->vectors[1]);
	static struct report_rows row;
	struct drawdown *const states = instance->states;
	enum drawdown_move step;

	for (size_t i = 0; i < in->count; i++) {
		struct drawdown *const d = &states[in->ids[i]];

		if (!add_point(d, in, values, i, &step) || in->carried)
			return;
		write_labels(&row, in->ids[i]);
		report_cell(&row, instant_value(times[i]), ROUND_NOT, false);
		report_cell(&row,
		    value_of_real(drawdown_level(d, &job.basis, d->last)),
		    ROUND_NOT, false);
		report_cell(&row,
		    value_of_real(drawdown_level(d, &job.basis, d->peak)),
		    ROUND_NOT, false);
		write_depth(&row, drawdown_current(d, &job.basis));
		if (report_end_row(&row) && reordering)
			hold(in->ids[i], &row);
		report_flush(&row);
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
	if (reordering)
		job.series.time.memory /= 2;
	sorter_init(&waiting, job.series.time.memory, 1, 0);
}

static void
finish_view(void)
{
	require_value();
	for (const char *record; (record = sorter_next(&waiting)) != NULL;)
		report_write(record_payload(record));
}

const struct view series_view = { start, finish_view };
