/* The planner, which gives each node its phase, its branch and its slot. */

#include <stdlib.h>

#include "lib/base/memory.h"
#include "query/expr/syntax.h"

static bool
is_across_rows(const struct node *node)
{
	return node->kind == NODE_CALL && node->function->reach != REACH_ROW;
}

/* Gives each node the earliest phase in which it could run. */
static void
find_phases(struct program *p)
{
	for (size_t i = 0; i < p->count; i++) {
		struct node *const node = &p->nodes[i];

		node->phase = node->kind == NODE_ALIAS ? node_at(p, i)->phase :
		    is_across_rows(node)               ? PHASE_COMMIT :
							 PHASE_MAP;
		for (size_t k = 0; k < node->argument_count; k++)
			node->phase = MAX(
			    node->phase, p->nodes[node->arguments[k]].phase);
		if (is_across_rows(node)) {
			node->phase += node->function->reach == REACH_ALL;
			p->needs_order |=
			    node->function->reach == REACH_EARLIER;
		}
		p->last_phase = MAX(p->last_phase, node->phase);
	}
}

/*
 * Plans argument k of a call that has been planned. A branch runs in its
 * parent's phase, on the rows that take it. Two kinds of node leave the branch
 * and run on every row: an across-row function, whose state needs them all, and
 * a column under a later phase, since only the map can read cells. Such a
 * column is tolerant, so that a cell of the wrong type fails only if it is
 * used.
 */
static void
plan_argument(struct program *p, const struct node *call, size_t k)
{
	const size_t index = call->arguments[k];
	const enum parameter_type parameter = call->function->parameters[k];
	const bool branches = call->function->needs != NULL && k > 0;
	struct node *const node = &p->nodes[index];

	if (parameter == PARAMETER_PASSED)
		node->parameter = is_setting(call->parameter) ? PARAMETER_ANY :
								call->parameter;
	else
		node->parameter =
		    parameter == PARAMETER_COMPARED ? PARAMETER_ANY : parameter;
	node->passed =
	    parameter == PARAMETER_PASSED && node->parameter == PARAMETER_ANY;
	node->scope = branches ? index : call->scope;
	node->depth = call->depth + branches;
	node->tolerant = (node->depth > 0 && call->phase > PHASE_MAP) ||
	    (call->tolerant && parameter == PARAMETER_PASSED);
	if (is_setting(parameter) || call->phase == PHASE_SETUP) {
		check_constancy(p, node);
		node->phase = PHASE_SETUP;
	} else if (is_across_rows(node) ||
	    (node->kind == NODE_COLUMN && call->phase > PHASE_MAP))
		node->depth = 0;
	else if (node->depth > 0 || node->kind == NODE_CONSTANT)
		node->phase = call->phase;
	if (is_setting(parameter))
		node->depth = 0;
	p->depth = MAX(p->depth, node->depth);
}

/* Turns repeated reads of a whole column, as the same type, into aliases. */
static void
share_columns(struct program *p)
{
	struct keyset readings = { 0 };
	size_t *const readers = allocate(p->count, sizeof(*readers));

	for (size_t i = 0; i < p->count; i++) {
		struct node *const node = &p->nodes[i];

		if (node->kind == NODE_ALIAS)
			node->target =
			    (size_t)(node_at(p, node->target) - p->nodes);
		if (node->kind != NODE_COLUMN || node->depth > 0)
			continue;
		const size_t reading[] = { node->column,
			wants_number(node->parameter) ? PARAMETER_NUMBER :
							node->parameter,
			node->tolerant, node->passed };
		const uint32_t known = readings.count;
		const uint32_t id =
		    keyset_add_bytes(&readings, reading, sizeof(reading));

		if (id == known)
			readers[id] = i;
		else {
			node->kind = NODE_ALIAS;
			node->target = readers[id];
		}
	}
	keyset_free(&readings);
	free(readers);
}

static bool
is_evaluated(const struct node *node)
{
	return node->kind != NODE_ALIAS && node->kind != NODE_DURATION;
}

static void
order_nodes(struct program *p)
{
	size_t count = 0;

	p->order = allocate(p->count, sizeof(size_t));
	p->phase_starts = allocate(p->last_phase + 2, sizeof(size_t));
	for (size_t phase = 0; phase <= p->last_phase; phase++) {
		for (size_t i = 0; i < p->count; i++)
			if (p->nodes[i].phase == phase &&
			    is_evaluated(&p->nodes[i]))
				p->order[count++] = i;
		p->phase_starts[phase + 1] = count;
	}
}

/* Returns the node whose vector holds argument k, or NULL for a setting. */
static struct node *
source_of(struct program *p, const struct node *call, size_t k)
{
	if (is_setting(call->function->parameters[k]))
		return NULL;
	return node_at(p, call->arguments[k]);
}

/* A formula's result gets an extra use, so that its slot is never reused. */
static void
count_uses(struct program *p, size_t running)
{
	for (size_t i = 0; i < running; i++) {
		const struct node *const call = &p->nodes[p->order[i]];

		for (size_t k = 0; k < call->argument_count; k++) {
			struct node *const source = source_of(p, call, k);

			if (source != NULL) {
				source->uses++;
				source->last_phase = call->phase;
			}
		}
	}
	for (size_t i = 0; i < p->formula_count; i++) {
		struct node *const result = result_node(p, i);

		result->uses++;
		if (is_late(p, i))
			result->last_phase = p->last_phase;
	}
}

/* Frees each slot for reuse once its last reader has run. */
static void
assign_slots(struct program *p)
{
	const size_t running = p->phase_starts[p->last_phase + 1];
	size_t *const spare = allocate(running, sizeof(*spare));
	size_t spare_count = 0;

	count_uses(p, running);
	for (size_t i = 0; i < running; i++) {
		struct node *const call = &p->nodes[p->order[i]];

		call->slot =
		    spare_count > 0 ? spare[--spare_count] : p->slot_count++;
		for (size_t k = 0; k < call->argument_count; k++) {
			struct node *const source = source_of(p, call, k);

			if (source != NULL && --source->uses == 0)
				spare[spare_count++] = source->slot;
		}
	}
	free(spare);
}

void
program_plan(struct program *p, const struct table *table, char mark)
{
	p->table = table;
	p->mark = mark;
	p->histories = allocate(p->count, sizeof(struct history));
	find_phases(p);
	/* Going backwards visits each call before its arguments. */
	for (size_t i = p->count; i-- > 0;) {
		struct node *const node = &p->nodes[i];

		check_node(p, node);
		for (size_t k = 0; k < node->argument_count; k++)
			plan_argument(p, node, k);
		if (node->kind == NODE_CALL &&
		    node->function->parameters[0] == PARAMETER_COMPARED)
			read_literals(p, node);
	}
	share_columns(p);
	order_nodes(p);
	assign_slots(p);
	find_settings(p);
}
