#include "query/agg/kernel.h"
#include "csv/column/values.h"
#include "lib/base/memory.h"
#include "query/series/times.h"

const struct term roles[MOST_ROLES] = { { NULL } };

struct cast
empty_cast(void)
{
	struct cast cast;

	for (size_t i = 0; i < MOST_ROLES; i++)
		cast.nodes[i] = NONE;
	return cast;
}

static_assert(sizeof(struct node) == (MOST_OPERANDS + 3) * sizeof(size_t),
    "a node is hashed as bytes, so it may have no gaps");

static size_t
find_node(struct graph *graph, struct node node)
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
	return find_node(graph, (struct node){ .column = column });
}

size_t
graph_constant(struct graph *graph, const void *constant)
{
	return find_node(
	    graph, (struct node){ .column = NONE, .constant = constant });
}

size_t
graph_apply(
    struct graph *graph, const struct term *term, const struct cast *cast)
{
	struct node node = { term, .column = NONE };

	if (term == NULL)
		return NONE;
	if (term->compute == NULL)
		return cast->nodes[term - roles];
	for (size_t i = 0; i < MOST_OPERANDS; i++)
		node.operands[i] = graph_apply(graph, term->operands[i], cast);
	if (node.operands[0] != NONE)
		node.column = graph->nodes[node.operands[0]].column;
	return find_node(graph, node);
}

size_t
graph_apply_to(
    struct graph *graph, const struct term *term, size_t first, size_t second)
{
	struct cast cast = empty_cast();

	cast.nodes[0] = first;
	cast.nodes[1] = second;
	return graph_apply(graph, term, &cast);
}

bool
graph_compute(
    const struct graph *graph, struct batch *batch, struct vector *vectors)
{
	for (size_t n = 0; n < graph->count; n++) {
		const struct node *const node = &graph->nodes[n];
		const struct vector *operands[MOST_OPERANDS];
		struct vector *const vector = &vectors[n];

		*vector = (struct vector){ node->constant, node->column,
			.scratch = vector->scratch };
		if (node->term == NULL)
			continue;
		if (node->term->scratch_size > 0 && vector->scratch == NULL)
			vector->scratch = allocate(1, node->term->scratch_size);
		for (size_t i = 0; i < MOST_OPERANDS; i++)
			operands[i] = node->operands[i] != NONE ?
			    &vectors[node->operands[i]] :
			    NULL;
		if (!node->term->compute(batch, operands, vector))
			return false;
	}
	return true;
}

static bool
compute_numbers(
    struct batch *batch, const struct vector *const *of, struct vector *out)
{
	out->type = TYPE_NUMBER;
	return (out->items = read_numbers(batch, of[0]->column, STRICT)) !=
	    NULL;
}

const struct term numbers_term = { compute_numbers, { ROLE(0) } };

static bool
count_needed(
    struct batch *batch, const struct vector *const *of, struct vector *out)
{
	out->items = of[0]->items;
	out->left_out[0] =
	    messages.verbose ? count_missing(out->items, batch->count) : 0;
	return true;
}

const struct term needed_term = { count_needed, { ROLE(0) },
	{ "missing value" } };

static bool
compute_times(
    struct batch *batch, const struct vector *const *of, struct vector *out)
{
	return (out->items = read_times(batch, of[0]->items)) != NULL;
}

const struct term times_term = { compute_times, { ROLE(0) } };
