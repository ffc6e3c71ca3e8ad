#include "query/agg/kernel.h"
#include "csv/column/values.h"
#include "lib/base/memory.h"
#include "query/series/times.h"

const struct kernel parameters[MAX_PARAMETERS] = { { NULL } };

struct bindings
empty_bindings(void)
{
	struct bindings bindings;

	for (size_t i = 0; i < MAX_PARAMETERS; i++)
		bindings.nodes[i] = NONE;
	return bindings;
}

static_assert(sizeof(struct kernel_node) == (MAX_OPERANDS + 3) * sizeof(size_t),
    "a node is hashed as bytes, so it may have no gaps");

static size_t
find_node(struct graph *graph, struct kernel_node node)
{
	char bytes[sizeof(node) + PADDING] = "";
	const struct text key = { memcpy(bytes, &node, sizeof(node)),
		sizeof(node) };
	const size_t index = keyset_add(&graph->known, key, keyset_hash(key));

	graph->count = graph->known.count;
	ENLARGE(graph->nodes, graph->capacity, graph->count)[index] = node;
	return index;
}

size_t
graph_column(struct graph *graph, size_t column)
{
	return find_node(graph, (struct kernel_node){ .column = column });
}

size_t
graph_constant(struct graph *graph, const void *constant)
{
	return find_node(graph,
	    (struct kernel_node){ .column = NONE, .constant = constant });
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
	for (size_t i = 0; i < MAX_OPERANDS; i++)
		node.operands[i] =
		    graph_apply(graph, kernel->operands[i], bindings);
	if (node.operands[0] != NONE)
		node.column = graph->nodes[node.operands[0]].column;
	return find_node(graph, node);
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
graph_compute(const struct graph *graph, struct batch *batch,
    struct kernel_vector *vectors)
{
	for (size_t n = 0; n < graph->count; n++) {
		const struct kernel_node *const node = &graph->nodes[n];
		const struct kernel_vector *operands[MAX_OPERANDS];
		struct kernel_vector *const vector = &vectors[n];

		*vector = (struct kernel_vector){ node->constant, node->column,
			.scratch = vector->scratch };
		if (node->kernel == NULL)
			continue;
		if (node->kernel->scratch_size > 0 && vector->scratch == NULL)
			vector->scratch =
			    allocate(1, node->kernel->scratch_size);
		for (size_t i = 0; i < MAX_OPERANDS; i++)
			operands[i] = node->operands[i] != NONE ?
			    &vectors[node->operands[i]] :
			    NULL;
		if (!node->kernel->compute(batch, operands, vector))
			return false;
	}
	return true;
}

static bool
compute_numbers(struct batch *batch, const struct kernel_vector *const *of,
    struct kernel_vector *out)
{
	out->type = TYPE_NUMBER;
	return (out->items = read_numbers(batch, of[0]->column, STRICT)) !=
	    NULL;
}

const struct kernel numbers_kernel = { compute_numbers, { PARAMETER(0) } };

static bool
count_needed(struct batch *batch, const struct kernel_vector *const *of,
    struct kernel_vector *out)
{
	out->items = of[0]->items;
	out->left_out[0] =
	    messages.verbose ? count_missing(out->items, batch->count) : 0;
	return true;
}

const struct kernel needed_kernel = { count_needed, { PARAMETER(0) },
	{ "missing value" } };

static bool
compute_times(struct batch *batch, const struct kernel_vector *const *of,
    struct kernel_vector *out)
{
	return (out->items = read_times(batch, of[0]->items)) != NULL;
}

const struct kernel times_kernel = { compute_times, { PARAMETER(0) } };
