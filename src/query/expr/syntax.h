/* The parser's state, and its steps that need no recursion. */
#ifndef WEIR_EXPR_SYNTAX_H
#define WEIR_EXPR_SYNTAX_H

#include "query/expr/program.h"

struct syntax {
	struct program *program;
	struct header *header;
	size_t formula;
	struct text rest;
	size_t depth;
	struct buffer word, normal;
	struct keyset results; /* the names of the formulas so far */
	size_t *roots, roots_capacity;
	bool unknown; /* a column is, and the header has the complaint */
};

/* These return the index of the node that they add last. */
size_t parse_leaf(struct syntax *);
size_t add_node(struct syntax *, struct node);
size_t add_call(struct syntax *, const struct function *,
    const size_t *arguments, size_t count);

/* Each removes what it is given, if that comes next. */
bool take_sign(struct syntax *, const char *);
bool take_keyword(struct syntax *, const char *);

/* Removes a name and an opening parenthesis, if those come next. */
bool take_call(struct syntax *, struct text *name);

void name_result(struct syntax *, struct text name, size_t root);

/* Whether a column or an earlier result has this name. */
bool is_name(struct syntax *, struct text);

_Noreturn void expected(const struct syntax *, const char *what);

/* What can be known of a program's arguments before any row is read. */

/* Any of these may end the tool with a usage error. */

/* For a node that has its role. */
void check_node(const struct program *, struct node *);

/* For a node within a setting. */
void check_constancy(const struct program *, const struct node *);

/* A text that is compared counts as the number or the date that it spells. */
void read_literals(struct program *, const struct node *comparison);

/* For a program that is otherwise planned. */
void find_settings(struct program *);

#endif
