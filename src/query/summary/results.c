/* Formatting a summary's rows, on several threads where there are many. */

#include "query/summary/results.h"
#include "lib/base/parallel.h"

#define CELLS_AT_ONCE 32768 /* for each thread */
#define ROWS_WORTH_THREADS 200000

/*
 * The groups that are formatted at one time. Each thread takes `share` of them.
 */
struct round {
	const struct summary *summary;
	size_t limited;
	const uint32_t *order;
	size_t count, share;
	struct report_rows rows[MAX_PARALLEL_PARTS];
};

static bool
shows_value_columns(const struct summary *s)
{
	return s->spec.value_columns != NULL && s->spec.value_columns->plural;
}

void
results_label_headings(const struct summary *s)
{
	for (size_t i = 0; i < s->groups.columns.count; i++)
		report_heading(s->groups.columns.items[i].name);
	if (shows_value_columns(s))
		report_heading(text_of(s->spec.value_heading));
}

void
results_group_names(struct report_rows *rows, const struct groups *groups,
    uint32_t group, size_t columns)
{
	struct text key = columns > 0 ? group_key(groups, group) : text_of("");

	for (size_t i = 0; i < columns; i++)
		report_cell(rows,
		    group_name(groups, i, take_key_part(groups, &key, i)),
		    ROUND_NOT, false);
}

void
results_labels(
    struct report_rows *rows, const struct summary *s, uint32_t group, size_t v)
{
	results_group_names(rows, &s->groups, group, s->groups.columns.count);
	if (shows_value_columns(s))
		report_cell(rows,
		    value_of_text(s->spec.value_columns->items[v].name),
		    ROUND_NOT, false);
}

bool
results_lack_figure(const struct summary *s)
{
	struct rational room;
	bool wanted = false;

	for (size_t m = 0; m < s->output_count; m++) {
		if (s->outputs[m].metric->rounding == ROUND_NOT)
			continue;
		wanted = true;
		for (uint32_t group = 0; group < groups_count(&s->groups);
		     group++)
			if (summary_result(s, m, group, &room).type !=
			    TYPE_NONE)
				return false;
	}
	return wanted;
}

static void
add_group(struct report_rows *rows, const struct summary *s, uint32_t group,
    size_t limited)
{
	const size_t value_columns = summary_value_count(s);
	struct rational room;

	for (size_t v = 0, m = 0; v < value_columns; v++) {
		results_labels(rows, s, group, v);
		for (size_t i = 0; i * value_columns < s->output_count;
		     i++, m++)
			report_cell(rows, summary_result(s, m, group, &room),
			    s->outputs[m].metric->rounding, i == limited);
		report_end_row(rows);
	}
}

/*
 * Sorted groups lie scattered in memory, so their names and states are
 * prefetched.
 */
static void
prefetch_groups(const struct summary *s, uint32_t near, uint32_t far)
{
	__builtin_prefetch(&s->groups.entries[far]);
	__builtin_prefetch(s->groups.entries[near]);
	for (size_t m = 0; m < MIN(s->output_count, 4); m++)
		__builtin_prefetch(summary_state(s, m, near));
}

static void
add_share(void *round, size_t part)
{
	struct round *const r = round;
	const size_t end = MIN(r->count, (part + 1) * r->share);
	struct report_rows rows = r->rows[part];

	for (size_t i = part * r->share; i < end; i++) {
		if (i + 2 * PREFETCH_AHEAD < end)
			prefetch_groups(r->summary,
			    r->order[i + PREFETCH_AHEAD],
			    r->order[i + 2 * PREFETCH_AHEAD]);
		add_group(&rows, r->summary, r->order[i], r->limited);
	}
	r->rows[part] = rows;
}

void
results_write(const struct summary *s, const uint32_t *order, size_t count,
    size_t limited, bool may_be_bare)
{
	const size_t width = s->output_count / summary_value_count(s);
	const bool large =
	    s->table.earlier_rows >= ROWS_WORTH_THREADS && count > 1;
	const size_t threads =
	    large ? MIN(usable_threads(), MAX_PARALLEL_PARTS) : 1;
	const size_t max = large ? CELLS_AT_ONCE / s->output_count : 0;
	struct round r = { s, limited, order,
		.share = MIN(count / threads, max) + 1 };

	results_label_headings(s);
	if (width > 1)
		report_warn_of_limits();
	for (size_t m = 0; m < width; m++)
		report_heading(s->outputs[m].name);
	report_start(may_be_bare && width == 1 &&
	    s->groups.columns.count == 0 && !shows_value_columns(s));
	for (; count > 0; count -= r.count, r.order += r.count) {
		r.count = MIN(count, threads * r.share);
		in_parallel(threads, add_share, &r);
		for (size_t i = 0; i < threads; i++)
			report_flush(&r.rows[i]);
	}
}

_Noreturn void
results_finish(const struct summary *s)
{
	results_write(s, summary_order(s), groups_count(&s->groups), 0, true);
	report_finish();
}
