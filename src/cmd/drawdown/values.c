/* The value columns, as levels, returns or changes. */

#include <math.h>

#include "cmd/drawdown/job.h"
#include "lib/base/doubt.h"
#include "lib/base/memory.h"

#define WATCHED_VALUES 200

/* A column's first returns, for want of a unit. */
static struct sizes {
	double total;
	size_t count;
	bool percent;
} * sizes;

static bool
compute_returns(struct kernel_call *call)
{
	struct batch *const batch = call->batch;
	const struct number *const cells = vector_numbers(call->inputs[0]);
	struct number *const values = batch_array(batch, sizeof(*values));

	call->out = vector_of_numbers(values);
	for (size_t i = 0; i < batch->count; i++) {
		values[i] = cells[i];
		values[i].percent |= job.unit == UNIT_PERCENT;
		if (number_sign(values[i]) < 0 && return_is_ruinous(values[i]))
			return batch_fail(batch, CELL_BAD_ROW,
			    batch->selected[i], call->column,
			    values[i].percent ?
				"loses more than everything; for gains and losses in the column's units, use --changes" :
				"loses more than everything; write a fall of 5 percent as -0.05 or -5%, or give --returns=percent");
	}
	return true;
}

static const struct kernel returns_kernel = { "returns", compute_returns,
	TYPE_NUMBER, { { TYPE_NUMBER, PARAMETER(0) } } };

/* Returns are seldom a quarter, so these may be percentages or prices. */
static void
judge_sizes(size_t value_column)
{
	const struct sizes *const s = &sizes[value_column];

	if (!s->percent &&
	    s->total > (s->count >= 5 ? 0.25 : 2) * (double)s->count)
		doubt(DOUBT_RETURNS_UNIT,
		    "%s: column %s: the returns were read as fractions, and so average %.0f%% in size",
		    job.summary.table.source.name.text,
		    SHOW(job.values.items[value_column].name),
		    100 * s->total / (double)s->count);
}

static void
watch_sizes(size_t value_column, const struct number *values, size_t count)
{
	struct sizes *const s = &sizes[value_column];

	for (size_t i = 0; i < count && s->count < WATCHED_VALUES; i++) {
		if (values[i].kind == NUMBER_MISSING)
			continue;
		s->total += fabs(number_to_double(values[i]));
		s->percent |= values[i].percent != 0;
		if (++s->count == WATCHED_VALUES)
			judge_sizes(value_column);
	}
}

static void
see(struct batch *batch, const struct kernel_call *calls)
{
	for (size_t value_column = 0; value_column < job.values.count;
	     value_column++) {
		const struct number *const values =
		    vector_numbers(&calls[job.series.values[value_column]].out);

		job.has_values = job.has_values ||
		    count_missing(values, batch->count) < batch->count;
		if (sizes != NULL)
			watch_sizes(value_column, values, batch->count);
	}
}

void
values_start(void)
{
	size_t *const nodes = job.series.values =
	    allocate(job.values.count, sizeof(*nodes));

	for (size_t value_column = 0; value_column < job.values.count;
	     value_column++) {
		nodes[value_column] = graph_numbers(
		    &job.summary.graph, job.values.items[value_column].column);
		if (job.basis.values == VALUES_ARE_RETURNS)
			nodes[value_column] = graph_apply_to(&job.summary.graph,
			    &returns_kernel, nodes[value_column], NONE);
	}
	if (job.basis.values == VALUES_ARE_RETURNS && job.unit == UNIT_UNSTATED)
		sizes = allocate(job.values.count, sizeof(*sizes));
	job.summary.see = see;
}

void
values_finish(void)
{
	for (size_t value_column = 0;
	     sizes != NULL && value_column < job.values.count; value_column++)
		judge_sizes(value_column);
}

void
require_value(void)
{
	if (!job.has_values)
		die_no_figure("no row has a value");
}
