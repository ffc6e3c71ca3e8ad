/* Building a graph of kernels, checking its types, and running it. */

#include "query/agg/kernel.h"
#include "lib/base/memory.h"

const struct kernel parameters[MAX_PARAMETERS] = { { NULL } };

struct bindings
empty_bindings(void)
{
	struct bindings bindings;

	for (size_t i = 0; i < MAX_PARAMETERS; i++)
		bindings.nodes[i] = NONE;
	return bindings;
}

void
require_type(
    const char *name, size_t index, enum type declared, enum type given)
{
	static const char *const names[] = { [TYPE_NONE] = "nothing",
		[TYPE_NUMBER] = "numbers",
		[TYPE_DATE] = "dates",
		[TYPE_TEXT] = "texts",
		[TYPE_RATIONAL] = "rationals",
		[TYPE_MIXED] = "mixed values",
		[TYPE_WIDE] = "wide decimals",
		[TYPE_RATIO] = "ratios",
		[TYPE_INSTANT] = "instants",
		[TYPE_GROUP] = "groups",
		[TYPE_CELLS] = "cells",
		[TYPE_NUMBER_OR_DATE] = "numbers or dates" };

	if (!is_of_type(declared, given))
		die("internal error: input %zu of %s takes %s, but is given %s",
		    index + 1, name, names[declared], names[given]);
}

enum type
graph_type(const struct graph *graph, size_t node)
{
	return node != NONE ? graph->nodes[node].kernel->result : TYPE_NONE;
}

static_assert(
    sizeof(struct kernel_node) == (MAX_KERNEL_INPUTS + 3) * sizeof(size_t),
    "a node is hashed as bytes, so it may have no gaps");

static size_t
find_node(struct graph *graph, const struct kernel_node *node)
{
	const size_t index =
	    keyset_add_bytes(&graph->known, node, sizeof(*node));

	graph->count = graph->known.count;
	ENLARGE(graph->nodes, graph->capacity, graph->count);
	graph->nodes[index] = *node;
	return index;
}

size_t
graph_add_source(struct graph *graph, const struct kernel *kernel,
    size_t column, const void *context)
{
	struct kernel_node node = { kernel, .column = column,
		.context = context };

	for (size_t i = 0; i < MAX_KERNEL_INPUTS; i++)
		node.inputs[i] = NONE;
	return find_node(graph, &node);
}

size_t
graph_apply(struct graph *graph, const struct kernel *kernel,
    const struct bindings *bindings)
{
	struct kernel_node node = { kernel, .column = NONE };

	if (kernel == NULL)
		return NONE;
	if (kernel->compute == NULL)
		return bindings->nodes[kernel - parameters];
	for (size_t i = 0; i < MAX_KERNEL_INPUTS; i++) {
		const struct kernel_input *const input = &kernel->inputs[i];

		node.inputs[i] = graph_apply(graph, input->from, bindings);
		if (node.inputs[i] != NONE || !input->optional)
			require_type(kernel->name, i, input->type,
			    graph_type(graph, node.inputs[i]));
	}
	if (node.inputs[0] != NONE)
		node.column = graph->nodes[node.inputs[0]].column;
	return find_node(graph, &node);
}

size_t
graph_apply_to(struct graph *graph, const struct kernel *kernel, size_t first,
    size_t second)
{
	struct bindings bindings = empty_bindings();

	bindings.nodes[0] = first;
	bindings.nodes[1] = second;
	return graph_apply(graph, kernel, &bindings);
}

bool
graph_compute(
    const struct graph *graph, struct batch *batch, struct kernel_call *calls)
{
	for (size_t n = 0; n < graph->count; n++) {
		const struct kernel_node *const node = &graph->nodes[n];
		const struct kernel *const kernel = node->kernel;
		struct kernel_call *const call = &calls[n];

		*call = (struct kernel_call){ batch, .column = node->column,
			.context = node->context, .scratch = call->scratch };
		if (kernel->scratch_size > 0 && call->scratch == NULL)
			call->scratch = allocate(1, kernel->scratch_size);
		for (size_t i = 0; i < MAX_KERNEL_INPUTS; i++)
			if (node->inputs[i] != NONE)
				call->inputs[i] = &calls[node->inputs[i]].out;
		if (!kernel->compute(call))
			return false;
		assert(is_of_type(kernel->result, call->out.type));
	}
	return true;
}
