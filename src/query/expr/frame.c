/* The evaluator: runs a phase's nodes in order, each over a whole vector. */

#include "lib/base/memory.h"
#include "lib/base/record.h"
#include "query/expr/builtins.h"

void
frame_start(struct frame *frame, const struct program *program, size_t count)
{
	if (frame->program == NULL) {
		frame->program = program;
		frame->vectors =
		    allocate(program->slot_count, sizeof(*frame->vectors));
		frame->selections =
		    allocate(program->depth + 1, sizeof(*frame->selections));
	}
	struct selection *const all = frame->selections;

	assert(frame->program == program);
	for (uint32_t row = (uint32_t)(all->rows.len / sizeof(row));
	     row < count; row++)
		buffer_add_bytes(&all->rows, &row, sizeof(row));
	frame->count = all->count = count;
	frame->batch = NULL;
	frame->cell_failed = false;
	frame->failure.row = NONE;
	arena_clear(&frame->arena);
}

static const struct selection *select_rows(struct frame *, const struct node *);

static struct call
prepare_call(struct frame *frame, const struct node *node)
{
	const struct selection *const selection = select_rows(frame, node);
	struct call call = { frame, node, .out = frame_vector(frame, node),
		.rows = buffer_items(&selection->rows),
		.count = selection->count };

	for (size_t i = 0; i < node->argument_count &&
	     !is_setting(node->function->parameters[i]);
	     i++)
		call.arguments[call.argument_count++] = frame_vector(
		    frame, node_at(frame->program, node->arguments[i]));
	return call;
}

/*
 * Returns the rows on which a node runs. A branch gets those of its parent's
 * rows that need it. The latest selection at each depth is cached.
 */
static const struct selection *
select_rows(struct frame *frame, const struct node *node)
{
	const struct node *const nodes = frame->program->nodes;
	struct selection *const selection = &frame->selections[node->depth];

	if (node->depth == 0 || selection->scope == node->scope)
		return selection;
	const struct node *const parent = &nodes[nodes[node->scope].parent];
	const struct call call = prepare_call(frame, parent);
	const size_t argument = parent->arguments[1] == node->scope ? 1 : 2;
	uint32_t *const rows =
	    buffer_array(&selection->rows, call.count, sizeof(*rows));

	selection->scope = node->scope;
	selection->count = 0;
	for (size_t k = 0; k < call.count; k++) {
		rows[selection->count] = call.rows[k];
		selection->count +=
		    parent->function->needs(&call, call.rows[k], argument);
	}
	return selection;
}

static void
run_constant(struct call *call)
{
	const struct value *const constant = &call->node->constant;
	struct number *const numbers = call->out->numbers;

	vector_put(call->out, 0, constant);
	const struct number number = numbers[0];

	for (size_t k = 0, count = call->count; k < count; k++)
		if (number.kind == NUMBER_BOXED)
			vector_box(call->out, call->rows[k], constant);
		else
			numbers[call->rows[k]] = number;
}

static void
run_input(struct call *call)
{
	const struct value *const values =
	    call->frame->inputs + call->node->target * call->frame->count;

	for (size_t k = 0; k < call->count; k++)
		vector_put(call->out, call->rows[k], &values[call->rows[k]]);
}

static void
evaluate_node(struct frame *frame, const struct node *node)
{
	struct call call = prepare_call(frame, node);

	vector_start(call.out, frame->count);
	if (node->kind == NODE_COLUMN)
		run_column(&call);
	else if (node->kind == NODE_CONSTANT)
		run_constant(&call);
	else if (node->kind == NODE_INPUT)
		run_input(&call);
	else if (node->function->run != NULL)
		node->function->run(&call);
	else
		for (size_t k = 0; k < call.count; k++)
			call_each(&call, call.rows[k]);
}

/*
 * A map stops at the first node that fails, since it will run again. A later
 * phase cannot undo its states, so it goes on, to finish the rows before the
 * failure.
 */
size_t
frame_evaluate(struct frame *frame, size_t phase)
{
	const struct program *const program = frame->program;

	assert(phase <= program->last_phase);
	for (size_t depth = 1; depth <= program->depth; depth++)
		frame->selections[depth].scope = NONE;
	for (size_t i = program->phase_starts[phase]; frame->count > 0 &&
	     i < program->phase_starts[phase + 1] && !frame->cell_failed &&
	     (phase > PHASE_MAP || frame->failure.row == NONE);
	     i++)
		evaluate_node(frame, &program->nodes[program->order[i]]);
	return MIN(frame->count, frame->failure.row);
}

/*
 * Reports the failure as a cell error. The message must name a cell, so another
 * column stands in if the node has none in this file.
 */
static bool
fail_row(struct frame *frame, struct batch *batch)
{
	const struct failure *const failure = &frame->failure;
	size_t column = failure->column != NONE ? failure->column : 0;

	while (batch->table->fields[column] == NONE &&
	    column + 1 < batch->table->header.count)
		column++;
	frame->complaint.len = 0;
	buffer_printf(&frame->complaint, "is in a row where %s%s", failure->why,
	    failure->skippable ? ", or use --skip-bad" : "");
	return batch_fail(batch, failure->skippable ? CELL_BAD_ROW : CELL_FATAL,
	    batch->selected[failure->row], column,
	    buffer_string(&frame->complaint));
}

bool
frame_map(
    struct frame *frame, const struct program *program, struct batch *batch)
{
	frame_start(frame, program, batch->count);
	frame->batch = batch;
	frame_evaluate(frame, PHASE_MAP);
	frame->batch = NULL;
	return !frame->cell_failed &&
	    (frame->failure.row == NONE || fail_row(frame, batch));
}

size_t
carried_slots(const struct program *program, size_t phase, size_t *slots)
{
	size_t count = 0;

	for (size_t i = program->phase_starts[PHASE_MAP];
	     i < program->phase_starts[phase + 1]; i++) {
		const struct node *const node =
		    &program->nodes[program->order[i]];

		if (node->last_phase > phase && !is_gathering(node))
			slots[count++] = node->slot;
	}
	return count;
}

void
frame_pack(const struct frame *frame, const size_t *slots, size_t count,
    size_t row, struct buffer *out)
{
	for (size_t i = 0; i < count; i++) {
		const struct vector *const vector = &frame->vectors[slots[i]];

		buffer_add_bytes(
		    out, &vector->numbers[row], sizeof(struct number));
		if (vector->numbers[row].kind != NUMBER_BOXED)
			continue;
		buffer_add_bytes(
		    out, &vector->values[row], sizeof(struct value));
		if (vector->values[row].type == TYPE_TEXT)
			part_add(out, vector->values[row].text);
	}
}

static void
take_bytes(struct text *packed, void *to, size_t size)
{
	memcpy(to, packed->data, size);
	*packed = text_after(*packed, size);
}

void
frame_unpack(struct frame *frame, const size_t *slots, size_t count, size_t row,
    struct text *packed)
{
	for (size_t i = 0; i < count; i++) {
		struct vector *const vector = &frame->vectors[slots[i]];
		struct value value;

		if (row == 0)
			vector_start(vector, frame->count);
		take_bytes(
		    packed, &vector->numbers[row], sizeof(struct number));
		if (vector->numbers[row].kind != NUMBER_BOXED)
			continue;
		take_bytes(packed, &value, sizeof(value));
		if (value.type == TYPE_TEXT)
			value.text = part_take(packed);
		vector_box(vector, row, &value);
	}
}
