#include "base/memory.h"
#include "cmd/drawdown/job.h"

static uint32_t *group_order, *group_ranks;

void
start_report(const char *const *headings, size_t count, bool may_be_bare)
{
	report_group_headings(&job.groups);
	if (job.values.plural)
		report_heading(text_of("column"));
	for (size_t i = 0; i < count; i++)
		report_heading(text_of(headings[i]));
	report_start(
	    may_be_bare && job.groups.columns.count == 0 && !job.values.plural);
}

void
report_series(size_t series)
{
	report_group(&job.groups, (uint32_t)(series / job.values.count));
	if (job.values.plural)
		report_text(job.values.items[series % job.values.count].name);
}

void
report_time(struct instant time)
{
	instant_format(report_value(), time);
}

void
report_depth(double depth)
{
	format_fixed(report_value(), depth, reporting.decimals);
}

const char *
series_shown(size_t series)
{
	static struct buffer shown;

	shown.len = 0;
	if (job.groups.columns.count > 0)
		buffer_printf(&shown, " in group %s",
		    group_shown(
			&job.groups, (uint32_t)(series / job.values.count)));
	if (job.values.count > 1)
		buffer_printf(&shown, " in column %s",
		    SHOW(job.values.items[series % job.values.count].name));
	return buffer_string(&shown);
}

size_t
series_count(void)
{
	return groups_count(&job.groups) * job.values.count;
}

static size_t
renumber(size_t series, bool to_rank)
{
	const size_t width = job.values.count,
		     count = groups_count(&job.groups);

	if (group_order == NULL) {
		group_order = groups_sorted(&job.groups);
		group_ranks = allocate(count, sizeof(*group_ranks));
		for (uint32_t rank = 0; rank < count; rank++)
			group_ranks[group_order[rank]] = rank;
	}
	return (to_rank ? group_ranks : group_order)[series / width] * width +
	    series % width;
}

size_t
series_rank(size_t series)
{
	return renumber(series, true);
}

size_t
series_at_rank(size_t rank)
{
	return renumber(rank, false);
}
