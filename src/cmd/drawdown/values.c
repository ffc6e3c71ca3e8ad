/* The value columns, as levels, returns or changes. */

#include <math.h>

#include "cmd/drawdown/job.h"
#include "lib/base/memory.h"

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

void
values_start(void)
{
	size_t *const nodes = job.series.values =
	    allocate(job.values.count, sizeof(*nodes));

	for (size_t v = 0; v < job.values.count; v++) {
		nodes[v] = graph_numbers(
		    &job.summary.graph, job.values.items[v].column);
		if (job.basis.values == VALUES_ARE_RETURNS)
			nodes[v] = graph_apply_to(&job.summary.graph,
			    &returns_kernel, nodes[v], NONE);
	}
}

void
require_value(void)
{
	if (!job.series.has_points)
		die_no_figure("no row has a value");
}
