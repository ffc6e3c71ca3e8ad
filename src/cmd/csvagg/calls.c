/* The list of calls, and the kernels that bring each its input. */

#include "cmd/csvagg/csvagg.h"
#include "lib/base/memory.h"
#include "query/agg/computed.h"

struct call_list calls;

/*
 * Whether an earlier call pairs the same column under the same function, as in
 * corr:y:a,corr:y:b. The later heading must then name its partner too.
 */
static bool
has_other_partner(const struct aggregate_call *a)
{
	if (!(a->function->traits & TAKES_PAIRS))
		return false;
	for (size_t i = 0; i < calls.count; i++)
		if (calls.items[i].function == a->function &&
		    calls.items[i].argument.column == a->argument.column &&
		    !calls.items[i].hidden)
			return true;
	return false;
}

void
calls_add(const struct header *header, struct aggregate_call call)
{
	struct buffer name = { 0 };

	if (call.name.data == NULL && call.function == &row_count)
		call.name = text_of(call.function->name);
	if (call.name.data == NULL && !call.hidden) {
		buffer_add(&name, header->names[call.argument.column]);
		buffer_add_byte(&name, '_');
		if (has_other_partner(&call)) {
			buffer_add(&name, header->names[call.partner.column]);
			buffer_add_byte(&name, '_');
		}
		buffer_add(&name, call.spelling);
		call.name = buffer_text(&name);
	}
	ENLARGE(calls.items, calls.capacity, calls.count + 1);
	calls.items[calls.count++] = call;
}

bool
calls_have(unsigned traits)
{
	for (size_t i = 0; i < calls.count; i++)
		if (calls.items[i].function != NULL &&
		    (calls.items[i].function->traits & traits))
			return true;
	return false;
}

/* Returns the node that reads the argument as `parameter` requires. */
static size_t
input_node(struct summary *s, struct call_argument argument, size_t parameter)
{
	static const struct kernel *const of_cells[] = {
		[QUANTITIES] = &numbers_or_dates_kernel,
		[TEXTS] = &texts_kernel,
		[SPELLINGS] = &spellings_kernel,
	};
	struct graph *const graph = &s->graph;
	const bool numeric = parameter == NUMBERS || parameter == PARTNER;

	if (argument.program == NULL)
		return numeric ?
		    graph_numbers(graph, argument.column) :
		    graph_apply_to(graph, of_cells[parameter],
			graph_column(graph, argument.column), NONE);
	program_plan(argument.program, &s->table, '.');
	const size_t results = graph_expression(graph, argument.program);

	if (parameter == RESULTS)
		return results;
	return graph_apply_to(graph,
	    numeric ? &computed_numbers_kernel : &computed_texts_kernel,
	    results, NONE);
}

static struct summary_column
plan_call(struct summary *s, const struct aggregate_call *a,
    const struct metric *metric, size_t time)
{
	struct bindings bindings = empty_bindings();

	bindings.nodes[TIME_PARAMETER] = time;
	for (size_t i = 0; i < MAX_INPUTS && metric->inputs[0][i] != NULL;
	     i++) {
		const size_t p = (size_t)(metric->inputs[0][i] - parameters);

		bindings.nodes[p] =
		    input_node(s, p == PARTNER ? a->partner : a->argument, p);
		if (p == SPELLINGS && time != NONE)
			bindings.nodes[p] = graph_apply_to(&s->graph,
			    &timed_texts_kernel, bindings.nodes[p], time);
	}
	struct summary_column column =
	    summary_plan_column(s, metric, &bindings);

	column.name = a->name;
	if (a->percent.kind != NUMBER_MISSING)
		column.argument = a->percent;
	return column;
}

const struct list *
calls_plan(struct summary *s, size_t time, bool sample)
{
	static const struct metric formula = { "formula", NULL,
		ROUND_HALF_AWAY };
	static struct list added;

	for (struct aggregate_call *a = calls.items;
	     a < calls.items + calls.count; a++) {
		const struct metric *const metric =
		    a->formula != NULL ? &formula : variant_for(a, sample);

		if (a->formula != NULL)
			program_plan(a->formula, &s->table, '.');
		a->column = plan_call(s, a, metric, time);
		if (!a->hidden)
			summary_append(s, a->column);
		if ((metric->traits & ADDS) && a->argument.column != NONE &&
		    !list_has(&added, a->argument.column))
			list_add(&added, &s->table.header, a->argument.column);
	}
	return &added;
}
