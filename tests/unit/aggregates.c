/*
 * aggregates CASE: runs a summary of the table on stdin, whose one metric is
 * built as CASE says. aggregates.bats checks what it prints.
 */

#include "query/agg/library.h"
#include "query/expr/frame.h"
#include "query/summary/results.h"

static struct program program;

static bool
bind(void *context, struct header *header)
{
	return program_bind(context, header);
}

/* An expression's result is a vector too, so a kernel can just pass it on. */
static bool
compute_expression(struct kernel_call *call)
{
	struct frame *const frame = call->scratch;

	if (!frame_map(frame, call->context, call->batch))
		return false;
	call->out = *frame_vector(frame, result_node(call->context, 0));
	return true;
}

static const struct kernel expression = { "expression", compute_expression,
	TYPE_NUMBER, .scratch_size = sizeof(struct frame) };

static const struct metric cases[] = {
	{ "valid", &sum_aggregate, .inputs = { { PARAMETER(0) } } },
	{ "wrong-type", &wide_mean_aggregate,
	    .inputs = { { PARAMETER(0), PARAMETER(0) } } },
	{ "too-few", &slope_aggregate, .inputs = { { PARAMETER(0) } } },
	{ "too-many", &sum_aggregate,
	    .inputs = { { PARAMETER(0), PARAMETER(0) } } },
	{ "unbound", &sum_aggregate, .inputs = { { PARAMETER(1) } } },
	{ "wrong-kernel", &count_texts_aggregate,
	    .inputs = { { &texts_kernel } } },
};

int
main(int argc, char **argv)
{
	static const struct settings defaults = { .table.max_row =
						      DEFAULT_MAX_ROW };
	static struct summary summary;
	struct bindings bindings = empty_bindings();

	settings = &defaults;
	program_add(&program, text_of("x"), text_of("qty*price"));
	report_prepare(&(struct reporting){ .decimals = NONE }, false);
	summary_open(&summary,
	    &(struct summary_spec){ "shop", .bind = bind, .context = &program },
	    (struct words){ 0 });
	program_plan(&program, &summary.table, '.');
	bindings.nodes[0] =
	    graph_add_source(&summary.graph, &expression, NONE, &program);
	for (size_t i = 0; argc == 2 && i < LENGTH(cases); i++)
		if (strcmp(argv[1], cases[i].name) == 0)
			summary_add_column(&summary, &cases[i], &bindings);
	summary_run(&summary, NULL);
	results_finish(&summary);
}
