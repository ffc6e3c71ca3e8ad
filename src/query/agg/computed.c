/* Evaluates an expression in a summary's map, and converts its results. */

#include "query/agg/computed.h"
#include "query/expr/frame.h"

static bool
compute_expression(struct kernel_call *call)
{
	const struct program *const program = call->context;
	struct frame *const frame = call->scratch;

	if (!frame_map(frame, program, call->batch))
		return false;
	call->out = *frame_vector(frame, result_node(program, 0));

	/* The frame keeps the boxes of earlier batches, which are stale. */
	if (call->out.type != TYPE_MIXED)
		call->out.values = NULL;
	call->out.type = TYPE_MIXED;
	return true;
}

static const struct kernel expression_kernel = { "expression",
	compute_expression, TYPE_MIXED, .scratch_size = sizeof(struct frame) };

size_t
graph_expression(struct graph *graph, const struct program *program)
{
	return graph_add_source(graph, &expression_kernel,
	    result_node(program, 0)->column, program);
}

const struct program *
graph_program(const struct graph *graph, size_t node)
{
	return graph->nodes[node].kernel == &expression_kernel ?
	    graph->nodes[node].context :
	    NULL;
}

static bool
compute_numbers(struct kernel_call *call)
{
	const struct vector *const in = call->inputs[0];

	call->out = vector_of_numbers(in->numbers);
	if (in->values == NULL)
		return true;
	struct number *const numbers =
	    batch_array(call->batch, sizeof(*numbers));

	for (size_t i = 0; i < call->batch->count; i++)
		numbers[i] = in->numbers[i].kind != NUMBER_BOXED ?
		    in->numbers[i] :
		    number_of_wide(in->values[i].number);
	call->out = vector_of_numbers(numbers);
	return true;
}

const struct kernel computed_numbers_kernel = { "computed numbers",
	compute_numbers, TYPE_NUMBER, { { TYPE_MIXED, PARAMETER(0) } } };

static bool
compute_texts(struct kernel_call *call)
{
	struct buffer *const bytes = call->scratch;
	struct text *const texts = batch_array(call->batch, sizeof(*texts));

	bytes->len = 0;
	for (size_t i = 0; i < call->batch->count; i++) {
		const struct value value = vector_get(call->inputs[0], i);
		const size_t start = bytes->len;

		if (value.type == TYPE_TEXT)
			add_normal(bytes, value.text, SAME_TEXT);
		else
			value_format(bytes, &value,
			    (struct notation){ .decimals = NONE, .mark = '.' });
		texts[i].len = bytes->len - start;
	}
	buffer_point_texts(bytes, texts, call->batch->count);
	call->out = vector_of_texts(texts);
	return true;
}

const struct kernel computed_texts_kernel = { "computed texts", compute_texts,
	TYPE_TEXT, { { TYPE_MIXED, PARAMETER(0) } },
	.scratch_size = sizeof(struct buffer) };
