/*
 * What csvagg's files share. Only the main thread calls these functions.
 *
 * Each item of the operands is either a "word", such as total=sum:price, or a
 * "formula", such as sum(a)/sum(b). Both come down to "calls": a function
 * applied to one column or one expression. A function is a struct metric, which
 * points to the struct aggregate that does the arithmetic.
 */
#ifndef WEIR_CSVAGG_CSVAGG_H
#define WEIR_CSVAGG_CSVAGG_H

#include "query/expr/program.h"
#include "query/summary/summary.h"

/* The parameters of the functions' inputs: the ways to read an argument. */
enum {
	NUMBERS,
	PARTNER,    /* the second argument of corr or slope, as numbers */
	QUANTITIES, /* numbers or dates */
	TEXTS,
	SPELLINGS, /* texts, but numbers and dates are made plain */
	RESULTS    /* an expression's values, of any type */
};

/* A function's traits. */
enum {
	NEEDS_ORDER = 1, /* it goes by -t, or by input order */
	TAKES_PAIRS = 2, /* it has two arguments */
	ADDS = 4         /* it adds the cells up */
};

struct call_argument {
	size_t column; /* NONE for an expression, or for a bare count */
	struct program *program; /* NULL unless it is an expression */
};

struct aggregate_call {
	const struct metric *function; /* NULL if this stands for a formula */
	struct text spelling;          /* the function as typed, as in p95 */
	struct number percent;         /* the NN of pNN, or missing */
	struct call_argument argument, partner;
	struct text name; /* the heading; `data` is NULL until it is known */

	/* A formula's inputs are the hidden calls that come just before it. */
	struct program *formula;
	bool hidden;
	struct summary_column column; /* if it is hidden */
};

/* functions.c. The table ends with a zeroed row. row_count is a bare count. */
#define MAX_FUNCTIONS 24
extern const struct metric functions[], row_count;

/* Sets the call's function, spelling and percent, or returns false. */
bool find_aggregate(struct text name, struct aggregate_call *call);

/* Returns the version of the function that suits the argument and --sample. */
const struct metric *variant_for(
    const struct aggregate_call *call, bool sample);

/* calls.c. The calls are in the order of the output. */
extern struct call_list {
	struct aggregate_call *items;
	size_t count, capacity;
} calls;

/* Adds a call, and gives it a heading such as price_sum if it has none. */
void calls_add(const struct header *header, struct aggregate_call call);

/* Whether some call's function has one of the traits. */
bool calls_have(unsigned traits);

/*
 * Adds the output columns. `time` is the node of the rows' times, or NONE.
 * Returns the input columns that are added up.
 */
const struct list *calls_plan(struct summary *s, size_t time, bool sample);

/* formula.c. Adds a formula's calls. `name.data` is NULL if it has no name. */
bool formula_bind(struct header *header, struct text name, struct text source);

/* Computes the formulas, once every group is known. */
void formulas_compute(struct summary *s, bool rounded);

/* operand.c. Whether an operand after the first is aggregates, or a file. */
bool looks_like_aggregates(const char *operand);
void operand_add(const char *operand);
bool operands_bind(struct header *header);

/* Whether there is one item, with no range or glob. */
bool operand_is_single(void);

struct group_list {
	uint32_t *ids;
	size_t count;
};

/* fill.c. `range` is the argument of --fill, or NULL. */
void fill_parse(const char *range);
void fill_find_column(const struct groups *groups, bool across);

/* Adds the missing periods as groups. Returns the groups to write, unsorted. */
struct group_list fill_periods(struct summary *s);

/* describe.c. Reads the input, writes the facts of each column, and exits. */
_Noreturn void describe_input(struct words files);

/* across.c. The column becomes the last group column. */
bool across_bind(
    struct groups *groups, struct header *header, const char *name);
void across_write(const struct summary *s, struct group_list all);

#endif
