/* What the files of the parser and the planner share. */
#ifndef WEIR_EXPR_SYNTAX_H
#define WEIR_EXPR_SYNTAX_H

#include "query/expr/program.h"

struct syntax {
	struct program *program;
	struct header *header;
	size_t formula;
	struct text rest; /* what is left to parse */
	size_t depth;
	struct buffer word, normal;    /* temporary space */
	struct keyset results;         /* the names of the formulas so far */
	size_t *roots, roots_capacity; /* by id in `results` */
	bool failed; /* the header has the complaint, and the nodes are junk */
};

/* Each adds a node to the program, and returns its index. */
size_t parse_leaf(struct syntax *s);
size_t add_node(struct syntax *s, struct node node);
size_t add_call(struct syntax *s, const struct function *function,
    const size_t *arguments, size_t count);

/* Each skips spaces, and consumes its token if that comes next. */
bool take_sign(struct syntax *s, const char *sign);
bool take_keyword(struct syntax *s, const char *word);
bool take_call(struct syntax *s, struct text *name); /* a name and "(" */

/* Lets later formulas refer to the node `root` as `name`. */
void name_result(struct syntax *s, struct text name, size_t root);

/* Whether a column or an earlier formula has this name. */
bool is_name(struct syntax *s, struct text name);

/*
 * Each ends the tool, unless the program is tentative. It then complains, drops
 * the rest of the source so that the parser returns, and gives a junk node.
 */
size_t syntax_error(struct syntax *s, const char *format, ...) PRINTF(2, 3);
size_t expected(struct syntax *s, const char *what);

/* Parses what follows "name(", through the closing bracket. */
size_t parse_call(struct syntax *s, struct text name,
    size_t (*parse_argument)(struct syntax *));

/* The rest are steps of program_plan, and may end it with a usage error. */

/* Checks a node against node->parameter, and parses a date literal. */
void check_node(const struct program *p, struct node *node);

/* Checks that a node within a setting is the same for every row. */
void check_constancy(const struct program *p, const struct node *node);

/*
 * Turns a comparison's quoted numbers and dates into those types. Any other
 * literal makes the opposite side PARAMETER_TEXT.
 */
void read_literals(struct program *p, const struct node *comparison);

/* Evaluates the settings, and stores each in its call. This step comes last. */
void find_settings(struct program *p);

#endif
