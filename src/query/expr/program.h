/*
 * A program is a list of formulas, NAME=EXPRESSION, compiled together. Zero it,
 * then call program_add, program_bind and program_plan. After that, threads may
 * share it, each evaluating it in a frame (frame.h). It is never freed.
 *
 * The nodes lie in one array, each after its arguments, so no pass over them
 * needs a deep stack. if(a, 1/a, b) - prev(a) becomes:
 *
 *	node			phase	branch	slot
 *	0  column a		map		0
 *	1  constant 1		map	3	1
 *	2  column a		map	3	2
 *	3  / of 1, 2		map	3	3
 *	4  column b		map	4	2
 *	5  if of 0, 3, 4	map		1
 *	6  alias of 0
 *	7  prev of 6		commit		2
 *	8  - of 5, 7		commit		0
 *
 * The phase says when a node runs. Most run in the map. prev needs the rows in
 * order, so it waits for the commit, as does node 8, which uses its result.
 *
 * A branch is an argument that only some rows need, and is known by its root.
 * Branch 3 runs where a is true, and branch 4 on the other rows, so a bad cell
 * in b does no harm where a is true.
 *
 * The slot is the frame's vector that receives the node's values. A slot is
 * reused once its last reader has run, as a register is.
 */
#ifndef WEIR_EXPR_PROGRAM_H
#define WEIR_EXPR_PROGRAM_H

#include "csv/read/table.h"
#include "lib/date/duration.h"
#include "lib/date/period.h"
#include "lib/regex/regex.h"
#include "query/expr/function.h"

#define MAX_NESTING 100
#define MAX_WINDOW 10000000

/* The names of functions that only the parser can call. */
#define NEGATION "unary -"
#define SHIFT "date +"
#define GATHERING "total of"

/* The functions that may be a program's `conversion`. */
#define AS_NUMBER "as a number"
#define AS_QUANTITY "as a number or a date"

/* Each level of total() adds a later phase, which is another pass. */
enum {
	PHASE_SETUP, /* once, for a setting */
	PHASE_MAP,   /* on any thread */
	PHASE_COMMIT /* on the rows in order */
};

enum node_kind {
	NODE_CONSTANT,
	NODE_DURATION, /* a literal such as 7d, which is kept in `setting` */
	NODE_COLUMN,
	NODE_ALIAS, /* an earlier formula's result, or a column already read */
	NODE_INPUT, /* an aggregate's results, from frame->inputs */
	NODE_CALL
};

/* The value of a call's constant argument; see enum parameter_type. */
struct setting {
	size_t rows;
	double fraction;
	struct duration duration;
	struct period period;
	const struct regex *regex;
	bool beyond_ascii; /* the regex cannot judge text that is not UTF-8 */
};

struct node {
	enum node_kind kind;
	size_t formula, parent; /* a root's parent is NONE */
	size_t column;          /* its own, or its arguments' first, or NONE */
	size_t target;          /* an alias's node, or an input's index */
	struct value constant;
	bool quoted;    /* the constant was written in quotes */
	bool whole_day; /* a date without quotes, which spans its day */
	struct text shadowed_name; /* the constant, if a column has that name */
	struct value digits;       /* its text, if it is a long integer */
	enum type type;            /* TYPE_NONE unless every row has the same */

	const struct function *function;
	size_t arguments[MAX_ARGUMENTS], argument_count;
	struct setting setting;

	/* program_plan sets the rest. */
	enum parameter_type parameter; /* what the parent needs */
	bool passed;   /* a cell is only passed on, and keeps its spelling */
	bool tolerant; /* a cell of the wrong type fails only if it is used */
	size_t depth, scope; /* how many branches enclose it; the innermost */
	size_t phase, slot;
	size_t last_phase; /* the last phase that reads the slot */
	size_t uses;       /* readers to come, while slots are assigned */
};

struct formula {
	struct text name, source;
	size_t root;
};

/* An across-row node's states, one for each group. */
struct history {
	void *states;
	size_t capacity;
};

/* Lets a tool add calls such as sum(x), whose results it supplies itself. */
struct aggregate_calls {
	const char *const *names; /* for suggestions; ends with NULL */

	/*
	 * Returns false if the call is not an aggregate's. Otherwise it sets
	 * *input to an index for frame->inputs, or complains and sets NONE.
	 */
	bool (*bind)(struct header *header, struct text name,
	    const struct text *arguments, size_t count, size_t *input);
};

struct program {
	struct formula *formulas;
	size_t formula_count, formula_capacity;
	struct node *nodes;
	size_t count, capacity;
	struct arena literals;

	/* The caller may set these before program_bind. */
	bool tentative; /* bad syntax is a complaint, as an unknown column is */
	bool one_row;   /* no formula may use other rows or other formulas */
	bool over_groups; /* the rows are groups, which have no columns */
	bool ignore_case; /* in comparisons and patterns */
	const char
	    *conversion; /* a function to apply to each result, or NULL */
	const struct aggregate_calls *aggregates;

	/* program_plan sets the rest. */
	const struct table *table;
	char mark;
	size_t *order;        /* the nodes that run, sorted by phase */
	size_t *phase_starts; /* for each phase, an index in `order` */
	size_t last_phase, slot_count, depth;
	size_t pattern_count;
	bool needs_order;          /* some function has REACH_EARLIER */
	bool needs_dates;          /* some window is a duration */
	struct frame *setup;       /* where the settings were evaluated */
	struct history *histories; /* by node; written only after the map */
};

/* The texts are not copied. */
void program_add(struct program *program, struct text name, struct text source);

/*
 * Parses the formulas, and may be called again with another header. An unknown
 * column sets the header's complaint and gives false. Bad syntax ends the tool.
 */
bool program_bind(struct program *program, struct header *header);

/*
 * Returns the length of the comparison that starts `source`, or 0 if there is
 * none that uses a column. It stops before any `and` or `or` outside brackets.
 */
size_t comparison_length(struct text source, struct header *header);

/* Returns the length up to a comma or ")" outside brackets and quotes. */
size_t argument_length(struct text text);

/*
 * `mark` is the decimal mark for numbers that become text. An unsuitable
 * argument ends the tool.
 */
void program_plan(struct program *p, const struct table *table, char mark);

/* Ends the tool with a usage error that quotes the formula. */
_Noreturn void program_refuse(const struct program *program, size_t formula,
    const char *format, ...) PRINTF(3, 4);

/* Returns a node, or its target if the node is an alias. */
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

/* Whether the formula needs other rows, so that the map cannot finish it. */
INLINE bool
is_late(const struct program *program, size_t formula)
{
	return result_node(program, formula)->phase > PHASE_MAP;
}

#endif
