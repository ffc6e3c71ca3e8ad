/* The parser's error messages, and the construction of nodes. */

#include <stdarg.h>
#include <stdio.h>

#include "lib/base/memory.h"
#include "query/expr/syntax.h"

/* Advice for the operators of other languages. */
static const struct {
	const char *sign, *advice;
} common_mistakes[] = {
	{ "=", "to compare, write =, !=, <= or >=" },
	{ ">", "to compare, write =, !=, <= or >=" },
	{ "<", "to compare, write =, !=, <= or >=" },
	{ "&", "write and, or concat(a,b) for text" },
	{ "|", "write or" },
	{ "%", "write mod(x,y), or divide by 100" },
	{ ";", "put commas between arguments" },
	{ ":", "put a time in quotes, as in \"9:30\"" },
};

void
program_refuse(
    const struct program *program, size_t formula, const char *format, ...)
{
	char why[MESSAGE_SIZE];
	va_list args;

	va_start(args, format);
	vsnprintf(why, sizeof(why), format, args);
	va_end(args);
	die_usage(
	    "in \"%s\", %s", SHOW(program->formulas[formula].source), why);
}

size_t
syntax_error(struct syntax *s, const char *format, ...)
{
	char why[MESSAGE_SIZE / 2];
	va_list args;

	va_start(args, format);
	vsnprintf(why, sizeof(why), format, args);
	va_end(args);
	if (!s->program->tentative)
		program_refuse(s->program, s->formula, "%s", why);
	if (!s->failed)
		header_complain(s->header, "in \"%s\", %s",
		    SHOW(s->program->formulas[s->formula].source), why);
	s->failed = true;
	s->rest.len = 0;
	return add_node(s, (struct node){ NODE_CONSTANT, .column = NONE });
}

size_t
expected(struct syntax *s, const char *what)
{
	const char *advice = NULL;

	for (size_t i = 0; i < LENGTH(common_mistakes); i++)
		if (text_starts(s->rest, common_mistakes[i].sign))
			advice = common_mistakes[i].advice;
	if (s->rest.len == 0)
		return syntax_error(s, "expected %s at the end", what);
	return syntax_error(s, "expected %s before \"%s\"%s%s", what,
	    SHOW(s->rest), advice != NULL ? "; " : "",
	    advice != NULL ? advice : "");
}

bool
take_sign(struct syntax *s, const char *sign)
{
	s->rest = trim_spaces(s->rest);
	return text_take(&s->rest, sign);
}

size_t
add_node(struct syntax *s, struct node node)
{
	struct program *const program = s->program;

	node.formula = s->formula;
	node.parent = NONE;
	ENLARGE(program->nodes, program->capacity, program->count + 1);
	program->nodes[program->count] = node;
	return program->count++;
}

size_t
add_call(struct syntax *s, const struct function *function,
    const size_t *arguments, size_t count)
{
	struct node call = { NODE_CALL, .column = NONE,
		.type = function->result, .function = function,
		.argument_count = count };

	for (size_t i = count; i-- > 0;) {
		struct node *const argument = &s->program->nodes[arguments[i]];

		argument->parent = s->program->count;
		call.arguments[i] = arguments[i];
		if (argument->column != NONE)
			call.column = argument->column;
	}
	return add_node(s, call);
}
