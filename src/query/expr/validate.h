/* What can be known of a program's arguments before any row is read. */
#ifndef WEIR_EXPR_VALIDATE_H
#define WEIR_EXPR_VALIDATE_H

#include "query/expr/program.h"

/* Any of these may end the tool with a usage error. */

/* For a node that has its role. */
void check_node(const struct program *, struct node *);

/* For a node within a setting. */
void check_constancy(const struct program *, const struct node *);

/* A text that is compared counts as the number or the date that it spells. */
void read_literals(struct program *, const struct node *comparison);

/* For a program that is otherwise planned. */
void find_settings(struct program *);
void doubt_numbers(const struct program *);

#endif
