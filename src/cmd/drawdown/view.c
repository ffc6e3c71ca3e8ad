/* What drawdown's views share. */

#include <stdlib.h>

#include "cmd/drawdown/drawdown.h"
#include "lib/base/memory.h"

void
refuse_peak(const struct step_input *in, size_t index)
{
	timeline_refuse(in->timeline, in->points, index,
	    "the peak so far is not above zero, so a fall has no percentage; "
	    "use --changes if the values are gains and losses, or --absolute if they are levels");
}

void
start_table(const struct accumulator *accumulator, const char *const *headings)
{
	/* The view reads the states itself, so there is no final function. */
	static struct aggregate aggregate;
	static const struct metric whole = { "view", &aggregate };
	const struct bindings bindings = empty_bindings();

	aggregate.accumulators[0] = accumulator;
	summary_add_column(&job.summary, &whole, &bindings);
	results_label_headings(&job.summary);
	for (size_t i = 0; headings[i] != NULL; i++)
		report_heading(text_of(headings[i]));
	report_start(headings[1] == NULL);
}

void
write_labels(struct report_rows *rows, uint32_t series)
{
	results_labels(rows, &job.summary,
	    (uint32_t)(series / job.values.count), series % job.values.count);
}

size_t
series_rank(uint32_t series)
{
	static uint32_t *ranks; /* by group */
	const size_t n = job.values.count;
	const size_t count = groups_count(&job.summary.groups);

	if (ranks == NULL) {
		uint32_t *const order = summary_order(&job.summary);

		ranks = allocate(count, sizeof(*ranks));
		for (uint32_t rank = 0; rank < count; rank++)
			ranks[order[rank]] = rank;
		free(order);
	}
	return ranks[series / n] * n + series % n;
}

void
require_value(void)
{
	if (!job.series.has_points)
		die_no_figure("no row has a value");
}
