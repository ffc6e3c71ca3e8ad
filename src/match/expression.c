#include "match/expression.h"
#include "base/memory.h"

static const struct function {
	const char *name;
	enum opcode opcode;
} functions[] = {
	{ "abs", OP_ABS },
	{ "sqrt", OP_SQRT },
	{ "log", OP_LOG },
	{ "min", OP_MIN },
	{ "max", OP_MAX },
	{ "round", OP_ROUND },
};

struct compiler {
	struct expression *all, *own;
	struct header *header;
	struct text rest;
	size_t depth, height;
	struct buffer name, normal;
};

static bool compile_sum(struct compiler *);

static _Noreturn void
expected(const struct compiler *c, const char *what)
{
	die_usage("in \"%s\", expected %s %s%s%s", SHOW(c->own->source), what,
	    c->rest.len > 0 ? "before \"" : "at the end", SHOW(c->rest),
	    c->rest.len > 0 ? "\"" : "");
}

static bool
take(struct compiler *c, const char *sign)
{
	c->rest = trim_spaces(c->rest);
	return text_take(&c->rest, sign);
}

static bool
take_closing(struct compiler *c)
{
	if (!take(c, ")"))
		expected(c, ")");
	return true;
}

static bool
emit(struct compiler *c, struct instruction step)
{
	struct expression *const own = c->own;

	ENLARGE(own->steps, own->capacity, own->count + 1);
	own->steps[own->count++] = step;
	c->height += step.opcode < OP_NEGATE;
	c->height -= step.opcode >= OP_ADD;
	own->height = MAX(own->height, c->height);
	return true;
}

static bool
emit_op(struct compiler *c, enum opcode opcode)
{
	return emit(c, (struct instruction){ .opcode = opcode });
}

static bool
emit_constant(struct compiler *c, struct number constant)
{
	return emit(c, (struct instruction){ OP_CONSTANT, 0, constant });
}

static bool
names_alike(struct compiler *c, struct text a, struct text b)
{
	c->normal.len = 0;
	const size_t len = add_normal(&c->normal, a, SAME_NAME).len;

	b = add_normal(&c->normal, b, SAME_NAME);
	return text_equal(text_head(buffer_text(&c->normal), len), b);
}

/* The latest earlier expression of that name, or NONE. */
static size_t
find_result(struct compiler *c, struct text name)
{
	size_t i = (size_t)(c->own - c->all);

	while (i-- > 0 && !names_alike(c, name, c->all[i].name))
		continue;
	return i;
}

/* A column that has been replaced stands for its new value, even as @2. */
static bool
compile_name(struct compiler *c, struct text name)
{
	struct instruction step = { OP_RESULT, find_result(c, name) };
	size_t column;

	if (step.index == NONE) {
		if (!header_find(c->header, name, &column))
			return false;
		if ((step.index = find_result(c, c->header->names[column])) ==
		    NONE)
			step = (struct instruction){ OP_COLUMN, column };
	}
	return emit(c, step);
}

static bool
compile_braced_name(struct compiler *c)
{
	for (c->name.len = 0; c->rest.len > 0;) {
		const char byte = c->rest.data[0];

		c->rest = text_after(c->rest, 1);
		if (byte == '}' && !text_take(&c->rest, "}"))
			return compile_name(c, buffer_text(&c->name));
		buffer_add_byte(&c->name, byte);
	}
	expected(c, "}");
}

/* min and max take two or more arguments; round takes one or two. */
static bool
compile_call(struct compiler *c, struct text name)
{
	const struct function *f = functions;

	while (!text_is_word(name, f->name))
		if (++f == functions + LENGTH(functions))
			die_usage("there is no function \"%s\"; use "
				  "abs, min, max, round, sqrt or log",
			    SHOW(name));
	if (!compile_sum(c))
		return false;
	if (f->opcode >= OP_ADD) {
		if (take(c, ",")) {
			if (!compile_sum(c))
				return false;
		} else if (f->opcode == OP_ROUND)
			emit_constant(c, number_whole(0));
		else
			expected(c, "a comma");
	}
	emit_op(c, f->opcode);
	while ((f->opcode == OP_MIN || f->opcode == OP_MAX) && take(c, ","))
		if (!compile_sum(c) || !emit_op(c, f->opcode))
			return false;
	return take_closing(c);
}

/* A name or a number; only a number's exponent may hold a sign. */
static struct text
take_token(struct compiler *c, bool numeric)
{
	const struct text rest = c->rest;
	size_t len = 0;

	for (; len < rest.len; len++) {
		const char byte = rest.data[len];
		const bool letter =
		    (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
		const bool signs_exponent = numeric &&
		    (byte == '+' || byte == '-') &&
		    (rest.data[len - 1] | 0x20) == 'e';

		if (!letter && !is_digit(byte) && (byte & 0x80) == 0 &&
		    !signs_exponent && !text_has(text_of("_.@"), byte))
			break;
	}
	c->rest = text_after(rest, len);
	return text_head(rest, len);
}

static bool
compile_operand(struct compiler *c)
{
	struct numeral numeral;

	if (take(c, "("))
		return compile_sum(c) && take_closing(c);
	if (take(c, "{"))
		return compile_braced_name(c);
	const bool numeric = c->rest.len > 0 &&
	    (is_digit(c->rest.data[0]) || c->rest.data[0] == '.');
	const struct text token = take_token(c, numeric);

	if (token.len == 0)
		expected(c, "a number, a column or (");
	if (numeric && numeral_parse_plain(token, &numeral))
		return emit_constant(c, number_from_numeral(&numeral));
	return take(c, "(") ? compile_call(c, token) : compile_name(c, token);
}

static bool
compile_signed(struct compiler *c)
{
	bool negated = false;

	for (bool minus; (minus = take(c, "-")) || take(c, "+");)
		negated ^= minus;
	return compile_operand(c) && (!negated || emit_op(c, OP_NEGATE));
}

/* Terms joined, left to right, by either of two signs. */
static bool
compile_chain(struct compiler *c, bool (*term)(struct compiler *),
    const char *first, const char *second, enum opcode opcode)
{
	if (!term(c))
		return false;
	for (;;) {
		const bool is_first = take(c, first);

		if (!is_first && !take(c, second))
			return true;
		if (!term(c))
			return false;
		emit_op(c, is_first ? opcode : opcode + 1);
	}
}

static bool
compile_product(struct compiler *c)
{
	return compile_chain(c, compile_signed, "*", "/", OP_MULTIPLY);
}

static bool
compile_sum(struct compiler *c)
{
	if (c->depth++ > DEEPEST_NESTING)
		die_usage("the expression is nested more than %d "
			  "deep; split it into several",
		    DEEPEST_NESTING);
	const bool compiled =
	    compile_chain(c, compile_product, "+", "-", OP_ADD);

	c->depth--;
	return compiled;
}

bool
expression_bind(struct expression *all, size_t count, struct header *header)
{
	struct expression *const own = &all[count - 1];
	struct compiler c = {
		.all = all, .own = own, .header = header, .rest = own->source
	};

	own->count = own->height = 0;
	const bool compiled = compile_sum(&c);

	if (compiled && c.rest.len > 0)
		expected(&c, "an operator");

	buffer_free(&c.name);
	buffer_free(&c.normal);
	return compiled;
}
