/*
 * A recursive-descent parser. Each parse function returns the index of the node
 * that it has parsed. Operators appear below from the tightest to the loosest.
 */

#include <stdlib.h>

#include "lib/base/memory.h"
#include "query/expr/syntax.h"

static size_t parse_expression(struct syntax *);

static bool
is_overload(const struct function *a, const struct function *b)
{
	return b->name != NULL && strcmp(a->name, b->name) == 0;
}

static _Noreturn void
refuse_name(struct syntax *s, struct text name)
{
	s->word.len = 0;
	for (const struct function *f = expression_functions; f->name != NULL;
	     f++)
		if (f->signature != NULL && !is_overload(f, f + 1))
			buffer_printf(&s->word, "%s%s",
			    s->word.len > 0 ? ", " : "", f->name);
	die_usage("there is no function \"%s\"; use one of %s", SHOW(name),
	    buffer_string(&s->word));
}

static _Noreturn void
refuse_count(struct syntax *s, const struct function *first)
{
	s->word.len = 0;
	for (const struct function *f = first; is_overload(first, f); f++)
		buffer_printf(&s->word, "%s%s(%s)", f > first ? " or " : "",
		    f->name, f->signature);
	program_refuse(s->program, s->formula,
	    "%s has the wrong number of arguments; write %s", first->name,
	    buffer_string(&s->word));
}

static size_t
parse_call(struct syntax *s, struct text name)
{
	const struct function *const first = find_function(name), *f = first;
	size_t arguments[MAX_ARGUMENTS], count = 0;

	if (first == NULL || first->signature == NULL)
		refuse_name(s, name);
	while (count == 0 ? !take_sign(s, ")") : take_sign(s, ",")) {
		if (first->chains && count == 2) {
			arguments[0] = add_call(s, first, arguments, count);
			count = 1;
		}
		if (count == MAX_ARGUMENTS)
			refuse_count(s, first);
		arguments[count++] = parse_expression(s);
	}
	if (count > 0 && !take_sign(s, ")"))
		expected(s, ")");
	while (count < f->min || count > f->max)
		if (!is_overload(first, ++f))
			refuse_count(s, first);
	if (f->reach == REACH_ALL)
		arguments[0] = add_call(
		    s, find_function(text_of(GATHERING)), arguments, count);
	return add_call(s, f, arguments, count);
}

static size_t
parse_operand(struct syntax *s)
{
	struct text name;

	if (take_call(s, &name))
		return parse_call(s, name);
	if (!take_sign(s, "("))
		return parse_leaf(s);
	const size_t node = parse_expression(s);

	if (!take_sign(s, ")"))
		expected(s, ")");
	return node;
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
	if (s->depth++ > MAX_NESTING)
		die_usage(
		    "the expression is nested more than %d deep; split it into several",
		    MAX_NESTING);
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
			program_refuse(s->program, s->formula,
			    "** is no operator; write ^ for a power");
		node = add_binary(s, times ? "*" : "/", node, parse_signed(s));
	}
	return node;
}

static size_t
parse_sum(struct syntax *s)
{
	size_t node = parse_product(s);

	for (bool plus; (plus = take_sign(s, "+")) || take_sign(s, "-");) {
		const size_t term = parse_product(s);

		if (is_duration(s, term))
			node = add_binary(
			    s, SHIFT, node, plus ? term : negate(s, term));
		else if (plus && is_duration(s, node))
			node = add_binary(s, SHIFT, term, node);
		else
			node = add_binary(s, plus ? "+" : "-", node, term);
	}
	return node;
}

static const char *
take_comparison(struct syntax *s)
{
	static const char *const signs[] = { "<=", ">=", "==", "!=", "<", ">" };

	if (take_sign(s, "<>"))
		program_refuse(
		    s->program, s->formula, "<> is no operator; write !=");
	for (size_t i = 0; i < LENGTH(signs); i++)
		if (take_sign(s, signs[i]))
			return signs[i];
	return NULL;
}

static size_t
parse_comparison(struct syntax *s)
{
	size_t node = parse_sum(s);
	const char *const sign = take_comparison(s);

	if (sign == NULL)
		return node;
	node = add_binary(s, sign, node, parse_sum(s));
	if (take_comparison(s) != NULL)
		program_refuse(s->program, s->formula,
		    "comparisons cannot be chained; write a<b and b<c");
	return node;
}

static size_t
parse_negation(struct syntax *s)
{
	if (is_name(s, text_of("not")) || !take_keyword(s, "not"))
		return parse_comparison(s);
	return add_unary(s, "not", parse_nested(s, parse_negation));
}

static size_t
parse_conjunction(struct syntax *s)
{
	size_t node = parse_negation(s);

	while (take_keyword(s, "and"))
		node = add_binary(s, "and", node, parse_negation(s));
	return node;
}

static size_t
parse_disjunction(struct syntax *s)
{
	size_t node = parse_conjunction(s);

	while (take_keyword(s, "or"))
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

bool
program_bind(struct program *program, struct header *header)
{
	struct syntax s = { program, header };

	program->count = 0;
	for (; s.formula < program->formula_count && !s.unknown; s.formula++) {
		struct formula *const formula = &program->formulas[s.formula];

		s.rest = formula->source;
		formula->root = parse_expression(&s);
		name_result(&s, formula->name, formula->root);
		if (s.rest.len > 0 && !s.unknown)
			expected(&s, "an operator");
	}
	buffer_free(&s.word);
	buffer_free(&s.normal);
	keyset_free(&s.results);
	free(s.roots);
	return !s.unknown;
}
