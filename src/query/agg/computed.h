/* The kernels that make an expression's results the input of an aggregate. */
#ifndef WEIR_AGG_COMPUTED_H
#define WEIR_AGG_COMPUTED_H

#include "query/agg/kernel.h"
#include "query/expr/program.h"

/*
 * Adds a node of TYPE_MIXED, with the results of a planned program. That must
 * have one formula of one row, and must last.
 */
size_t graph_expression(struct graph *graph, const struct program *program);

/* Returns the program of such a node, or NULL for any other node. */
const struct program *graph_program(const struct graph *graph, size_t node);

/* Each of these kernels takes such a node as parameter 0. */
extern const struct kernel
    computed_numbers_kernel, /* the program's conversion must be AS_NUMBER */
    computed_texts_kernel;   /* the results as they would be printed */

#endif
