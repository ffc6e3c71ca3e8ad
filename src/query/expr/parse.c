/*
 * A recursive-descent parser. Each parse function returns the index of the node
 * that it has parsed. Operators appear below from the tightest to the loosest.
 */

#include <stdlib.h>

#include "lib/base/memory.h"
#include "query/expr/syntax.h"

static size_t parse_expression(struct syntax *);

static size_t
parse_operand(struct syntax *s)
{
	struct text name;

	if (take_call(s, &name))
		return parse_call(s, name, parse_expression);
	if (!take_sign(s, "("))
		return parse_leaf(s);
	const size_t node = parse_expression(s);

	return take_sign(s, ")") ? node : expected(s, ")");
}

static size_t
add_unary(struct syntax *s, const char *name, size_t operand)
{
	return add_call(s, find_function(text_of(name)), &operand, 1);
}

static size_t
add_binary(struct syntax *s, const char *name, size_t left, size_t right)
{
	return add_call(s, find_function(text_of(name)),
	    (const size_t[]){ left, right }, 2);
}

static bool
is_duration(const struct syntax *s, size_t node)
{
	return s->program->nodes[node].kind == NODE_DURATION;
}

static size_t
negate(struct syntax *s, size_t node)
{
	if (!is_duration(s, node))
		return add_unary(s, NEGATION, node);
	s->program->nodes[node].setting.duration.count *= -1;
	return node;
}

/* Calls `parse`, with a limit on the depth of recursion. */
static size_t
parse_nested(struct syntax *s, size_t (*parse)(struct syntax *))
{
	if (s->depth > MAX_NESTING)
		return syntax_error(s,
		    "the expression is nested more than %d deep; split it into several",
		    MAX_NESTING);
	s->depth++;
	const size_t node = parse(s);

	s->depth--;
	return node;
}

static size_t
parse_signed(struct syntax *s)
{
	bool negated = false;

	for (bool minus; (minus = take_sign(s, "-")) || take_sign(s, "+");)
		negated ^= minus;
	size_t node = parse_operand(s);

	if (take_sign(s, "^"))
		node = add_binary(s, "^", node, parse_nested(s, parse_signed));
	return negated ? negate(s, node) : node;
}

static size_t
parse_product(struct syntax *s)
{
	size_t node = parse_signed(s);

	for (bool times; (times = take_sign(s, "*")) || take_sign(s, "/");) {
		if (times && take_sign(s, "*"))
			return syntax_error(
			    s, "** is no operator; write ^ for a power");
		node = add_binary(s, times ? "*" : "/", node, parse_signed(s));
	}
	return node;
}

/* 2025-01-31+7d spans a whole day, as 2025-01-31 does. */
static size_t
add_shift(struct syntax *s, size_t date, size_t duration)
{
	const size_t sum = add_binary(s, SHIFT, date, duration);
	struct node *const nodes = s->program->nodes;

	nodes[sum].whole_day = nodes[date].whole_day &&
	    nodes[duration].setting.duration.unit != DURATION_SECONDS;
	return sum;
}

static size_t
parse_sum(struct syntax *s)
{
	size_t node = parse_product(s);

	for (bool plus; (plus = take_sign(s, "+")) || take_sign(s, "-");) {
		const size_t term = parse_product(s);

		if (is_duration(s, term))
			node =
			    add_shift(s, node, plus ? term : negate(s, term));
		else if (plus && is_duration(s, node))
			node = add_shift(s, term, node);
		else
			node = add_binary(s, plus ? "+" : "-", node, term);
	}
	return node;
}

/* Returns the operator's name in the function table, or NULL. */
static const char *
take_comparison(struct syntax *s)
{
	static const char *const signs[][2] = { { "<=", "<=" }, { ">=", ">=" },
		{ "==", "==" }, { "!=", "!=" }, { "<>", "!=" }, { "<", "<" },
		{ ">", ">" }, { "=", "==" }, { "~", "~" }, { "!~", "!~" } };

	for (size_t i = 0; i < LENGTH(signs); i++)
		if (take_sign(s, signs[i][0]))
			return signs[i][1];
	return NULL;
}

/* An unknown word on the right of a comparison is often text. */
static size_t
parse_right_side(struct syntax *s)
{
	const bool failed_before = s->failed;
	const size_t node = parse_sum(s);

	if (s->failed && !failed_before &&
	    s->program->nodes[node].kind == NODE_COLUMN) {
		s->word.len = 0;
		buffer_add_string(&s->word, s->header->complaint);
		header_complain(s->header,
		    "%s; if it is text, put it in quotes",
		    buffer_string(&s->word));
	}
	return node;
}

/*
 * Returns a node with the same value, for another parent. A leaf is copied,
 * since each parent decides how a cell or a literal is read.
 */
static size_t
repeat_node(struct syntax *s, size_t index)
{
	const struct node node = s->program->nodes[index];

	if (node.kind != NODE_CALL)
		return add_node(s, node);
	return add_node(s,
	    (struct node){ NODE_ALIAS, .column = node.column, .target = index,
		.type = node.type });
}

/* x in (a, b) becomes x==a or x==b. */
static size_t
parse_membership(struct syntax *s, size_t left)
{
	if (!take_sign(s, "("))
		return expected(s, "a list such as (1, 2)");
	size_t node =
	    add_binary(s, "==", left, parse_nested(s, parse_right_side));

	while (take_sign(s, ",")) {
		const size_t again = repeat_node(s, left);

		node = add_binary(s, "or", node,
		    add_binary(
			s, "==", again, parse_nested(s, parse_right_side)));
	}
	return take_sign(s, ")") ? node : expected(s, ")");
}

static size_t
parse_comparison(struct syntax *s)
{
	size_t node = parse_sum(s);
	const char *sign;

	if (take_keyword(s, "not"))
		node = take_keyword(s, "in") ?
		    add_unary(s, "not", parse_membership(s, node)) :
		    expected(s, "in");
	else if (take_keyword(s, "in"))
		node = parse_membership(s, node);
	else if ((sign = take_comparison(s)) != NULL)
		node = add_binary(s, sign, node, parse_right_side(s));
	if (take_comparison(s) != NULL)
		return syntax_error(
		    s, "comparisons cannot be chained; write a<b and b<c");
	return node;
}

static size_t
parse_negation(struct syntax *s)
{
	if (!take_sign(s, "!") &&
	    (is_name(s, text_of("not")) || !take_keyword(s, "not")))
		return parse_comparison(s);
	return add_unary(s, "not", parse_nested(s, parse_negation));
}

static size_t
parse_conjunction(struct syntax *s)
{
	size_t node = parse_negation(s);

	while (take_keyword(s, "and") || take_sign(s, "&&"))
		node = add_binary(s, "and", node, parse_negation(s));
	return node;
}

static size_t
parse_disjunction(struct syntax *s)
{
	size_t node = parse_conjunction(s);

	while (take_keyword(s, "or") || take_sign(s, "||"))
		node = add_binary(s, "or", node, parse_conjunction(s));
	return node;
}

static size_t
parse_expression(struct syntax *s)
{
	return parse_nested(s, parse_disjunction);
}

void
program_add(struct program *program, struct text name, struct text source)
{
	ENLARGE(program->formulas, program->formula_capacity,
	    program->formula_count + 1);
	program->formulas[program->formula_count++] =
	    (struct formula){ name, source, NONE };
}

static bool
end_parse(struct syntax *s)
{
	buffer_free(&s->word);
	buffer_free(&s->normal);
	keyset_free(&s->results);
	free(s->roots);
	return !s->failed;
}

bool
program_bind(struct program *program, struct header *header)
{
	struct syntax s = { program, header };

	program->count = 0;
	for (; s.formula < program->formula_count && !s.failed; s.formula++) {
		struct formula *const formula = &program->formulas[s.formula];

		s.rest = formula->source;
		formula->root = parse_expression(&s);
		if (program->conversion != NULL &&
		    program->nodes[formula->root].type != TYPE_NUMBER)
			formula->root =
			    add_unary(&s, program->conversion, formula->root);
		if (!program->one_row)
			name_result(&s, formula->name, formula->root);
		if (s.rest.len > 0 && !s.failed)
			expected(&s, "an operator");
	}
	return end_parse(&s);
}

size_t
comparison_length(struct text source, struct header *header)
{
	struct formula formula = { source, source };
	struct program trial = { &formula, .tentative = true };
	struct syntax s = { &trial, header, .rest = source };
	const size_t root = parse_negation(&s);
	const struct node *const node = &trial.nodes[root];
	const bool found = end_parse(&s) && node->column != NONE &&
	    node->kind == NODE_CALL && node->function->is_test;

	free(trial.nodes);
	arena_free(&trial.literals);
	return found ? (size_t)(s.rest.data - source.data) : 0;
}
