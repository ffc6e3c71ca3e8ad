/* The value columns, as levels or as returns. */

#include "base/memory.h"
#include "cmd/drawdown/job.h"

static bool
compute_returns(
    struct batch *batch, const struct vector *const *of, struct vector *out)
{
	const struct number *const values = out->items = of[0]->items;

	for (size_t i = 0; i < batch->count; i++)
		if (number_sign(values[i]) < 0 && return_is_ruinous(values[i]))
			return batch_trouble(batch, TROUBLE_BAD_ROW,
			    batch->live[i], out->column,
			    "loses more than everything; write a fall of 5 percent as -0.05 or -5%");
	return true;
}

static const struct term returns_term = { compute_returns, { ROLE(0) } };

static void
see(struct batch *batch, const struct vector *vectors)
{
	for (size_t lane = 0; !job.has_values && lane < job.values.count;
	     lane++)
		job.has_values =
		    count_missing(vectors[job.series.values[lane]].items,
			batch->count) < batch->count;
}

void
values_start(void)
{
	size_t *const nodes = job.series.values =
	    allocate(job.values.count, sizeof(*nodes));

	for (size_t lane = 0; lane < job.values.count; lane++) {
		nodes[lane] = summary_numbers(
		    &job.summary, job.values.items[lane].column);
		if (job.basis == BASIS_RETURNS)
			nodes[lane] = graph_apply_to(&job.summary.graph,
			    &returns_term, nodes[lane], NONE);
	}
	job.summary.see = see;
}

void
require_value(void)
{
	if (!job.has_values)
		die_no_figure("no row has a value");
}
