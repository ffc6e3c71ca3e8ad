/*
 * The vectors that a summary works out in its map: columns as they are read,
 * and the arithmetic on each row. Each is computed once, whoever uses it.
 */
#ifndef WEIR_AGG_KERNEL_H
#define WEIR_AGG_KERNEL_H

#include "csv/read/batch.h"
#include "lib/base/keyset.h"

#define MAX_OPERANDS 4
#define MAX_LEFT_OUT_REASONS 2
#define MAX_PARAMETERS 8

/* An item for each live row, of a type that the term and its users agree on. */
struct kernel_vector {
	const void *items;
	size_t column;  /* that it, or its first operand, was read from */
	enum type type; /* of that column, where it may vary */
	size_t left_out[MAX_LEFT_OUT_REASONS];
	void *scratch; /* the term's; zeroed at first, and kept */
};

struct kernel {
	/* As a map. An operand whose role nobody has is NULL. */
	bool (*compute)(struct batch *,
	    const struct kernel_vector *const *operands,
	    struct kernel_vector *);
	const struct kernel *operands[MAX_OPERANDS];

	const char *reasons[MAX_LEFT_OUT_REASONS]; /* for the rows left out */
	size_t scratch_size;
};

/* Stand-ins for the columns and constants that a term is applied to. */
extern const struct kernel parameters[MAX_PARAMETERS];
#define PARAMETER(index) (&parameters[index])

/* The node that plays each role, or NONE. */
struct bindings {
	size_t nodes[MAX_PARAMETERS];
};

struct bindings empty_bindings(void);

/* A term applied to its operands; or a column or a constant. */
struct kernel_node {
	const struct kernel *kernel;
	size_t operands[MAX_OPERANDS];
	size_t column;
	const void *constant;
};

/* A zeroed one is empty. Operands come before their users. */
struct graph {
	struct kernel_node *nodes;
	size_t count, capacity;
	struct keyset known;
};

/* These return a node, which is new only if it must be. */
size_t graph_column(struct graph *, size_t column);
size_t graph_constant(struct graph *, const void *);
size_t graph_apply(
    struct graph *, const struct kernel *, const struct bindings *);

/* For a term of roles 0 and 1. */
size_t graph_apply_to(
    struct graph *, const struct kernel *, size_t first, size_t second);

/* Fills in a vector for each node. */
bool graph_compute(
    const struct graph *, struct batch *, struct kernel_vector *);

/* Of the column in role 0: struct number. */
extern const struct kernel numbers_kernel;

/* The numbers in role 0, whose missing ones count as rows left out. */
extern const struct kernel needed_kernel;

/* Of the constant struct time_order in role 0: struct instant. */
extern const struct kernel times_kernel;

#endif
