/*
 * Named expressions, compiled together. Their nodes lie in one array, each
 * after its arguments, so that no walk over them needs a deep stack.
 */
#ifndef WEIR_EXPR_PROGRAM_H
#define WEIR_EXPR_PROGRAM_H

#include "csv/read/table.h"
#include "lib/date/duration.h"
#include "lib/date/period.h"
#include "query/expr/function.h"

#define MAX_NESTING 100
#define MAX_WINDOW 10000000

/* Rows of the function table that the parser adds, and no one can spell. */
#define NEGATION "unary -"
#define SHIFT "date +"
#define GATHERING "total of"

/* When a node is evaluated. Each level of total() adds one after the last. */
enum {
	PHASE_SETUP, /* once, for a setting */
	PHASE_MAP,   /* on any thread */
	PHASE_COMMIT /* on the rows in order */
};

enum node_kind {
	NODE_CONSTANT,
	NODE_DURATION,
	NODE_COLUMN,
	NODE_ALIAS, /* it has an earlier node's vector */
	NODE_CALL
};

/* What a call's setting came to. A window is rows, or else a duration. */
struct setting {
	size_t rows;
	double fraction;
	struct duration duration;
	struct period period;
};

struct node {
	enum node_kind kind;
	size_t formula, parent;
	size_t column; /* its own, or else the first below it; or NONE */
	size_t target; /* an alias's */
	struct value constant;
	bool quoted; /* a literal, whatever it has been read as */
	struct text
	    shadowed_name; /* a number as written, if that names a column */
	enum type type;    /* TYPE_NONE unless every row has the same */

	const struct function *function;
	size_t arguments[MAX_ARGUMENTS], argument_count;
	struct setting setting;

	/* From the plan. */
	enum parameter_type parameter;
	bool passed;   /* on by a function, with no need of its value */
	bool tolerant; /* a column's misfit is left for its user to refuse */
	size_t depth, scope; /* how many branches hold it, and the nearest */
	size_t phase, last_phase, uses, slot;
};

struct formula {
	struct text name, source;
	size_t root;
};

/* An across-row node's states, by group. */
struct history {
	void *states;
	size_t capacity;
};

/* Zero it, and add the formulas. */
struct program {
	struct formula *formulas;
	size_t formula_count, formula_capacity;
	struct node *nodes;
	size_t count, capacity;
	struct arena literals;

	/* From the plan. */
	const struct table *table;
	char mark;
	size_t *order, *phase_starts; /* the nodes that run, by phase */
	size_t last_phase, slot_count, depth;
	bool needs_order, needs_dates; /* the second for a window's duration */
	struct frame *setup;           /* where the settings were evaluated */
	struct history *histories; /* by node; for the ordered phases alone */
};

void program_add(struct program *, struct text name, struct text source);

/* An unknown column is the header's complaint; bad syntax ends the tool. */
bool program_bind(struct program *, struct header *);

/* Once it is bound. The mark is for numbers that become text. */
void program_plan(struct program *, const struct table *, char mark);

/* A usage error in one of the formulas. */
_Noreturn void program_refuse(
    const struct program *, size_t formula, const char *, ...) PRINTF(3, 4);

/* The node whose vector this one has. */
INLINE struct node *
node_at(const struct program *program, size_t index)
{
	struct node *const node = &program->nodes[index];

	return node->kind == NODE_ALIAS ? &program->nodes[node->target] : node;
}

INLINE struct node *
result_node(const struct program *program, size_t formula)
{
	return node_at(program, program->formulas[formula].root);
}

INLINE bool
is_gathering(const struct node *node)
{
	return node->kind == NODE_CALL && node->function->reach == REACH_GATHER;
}

/* Whether the result has to wait for the rows before it. */
INLINE bool
is_late(const struct program *program, size_t formula)
{
	return result_node(program, formula)->phase > PHASE_MAP;
}

#endif
