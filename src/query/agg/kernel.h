/*
 * The vectors that a summary works out in its map: columns as they are read,
 * and the arithmetic on each row. Each is computed once, whoever uses it.
 */
#ifndef WEIR_AGG_KERNEL_H
#define WEIR_AGG_KERNEL_H

#include "csv/read/batch.h"
#include "lib/base/keyset.h"

#define MOST_OPERANDS 4
#define MOST_REASONS_TO_LEAVE 2
#define MOST_ROLES 8

/* An item for each live row, of a type that the term and its users agree on. */
struct vector {
	const void *items;
	size_t column;  /* that it, or its first operand, was read from */
	enum type type; /* of that column, where it may vary */
	size_t left_out[MOST_REASONS_TO_LEAVE];
	void *scratch; /* the term's; zeroed at first, and kept */
};

struct term {
	/* As a map. An operand whose role nobody has is NULL. */
	bool (*compute)(struct batch *, const struct vector *const *operands,
	    struct vector *);
	const struct term *operands[MOST_OPERANDS];

	const char *reasons[MOST_REASONS_TO_LEAVE]; /* for the rows left out */
	size_t scratch_size;
};

/* Stand-ins for the columns and constants that a term is applied to. */
extern const struct term roles[MOST_ROLES];
#define ROLE(index) (&roles[index])

/* The node that plays each role, or NONE. */
struct cast {
	size_t nodes[MOST_ROLES];
};

struct cast empty_cast(void);

/* A term applied to its operands; or a column or a constant. */
struct node {
	const struct term *term;
	size_t operands[MOST_OPERANDS];
	size_t column;
	const void *constant;
};

/* A zeroed one is empty. Operands come before their users. */
struct graph {
	struct node *nodes;
	size_t count, capacity;
	struct keyset known;
};

/* These return a node, which is new only if it must be. */
size_t graph_column(struct graph *, size_t column);
size_t graph_constant(struct graph *, const void *);
size_t graph_apply(struct graph *, const struct term *, const struct cast *);

/* For a term of roles 0 and 1. */
size_t graph_apply_to(
    struct graph *, const struct term *, size_t first, size_t second);

/* Fills in a vector for each node. */
bool graph_compute(const struct graph *, struct batch *, struct vector *);

/* Of the column in role 0: struct number. */
extern const struct term numbers_term;

/* The numbers in role 0, whose missing ones count as rows left out. */
extern const struct term needed_term;

/* Of the constant struct time_columns in role 0: struct instant. */
extern const struct term times_term;

#endif
