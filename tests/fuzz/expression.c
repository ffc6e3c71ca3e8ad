/* An expression on the first line, and a table: vectors against one cell at a
 * time. */

#include "match/expression.h"
#include "base/memory.h"
#include "harness.h"
#include "value/format.h"

static struct expression expression;
static struct text source;

/* Of just the size that the compiler promised, so that ASan holds it to that.
 */
static struct operand *stack;
static const struct number **vectors, **no_vectors;

static bool
bind(struct header *header)
{
	expression =
	    (struct expression){ .name = text_of("x"), .source = source };
	return expression_bind(&expression, 1, header);
}

static bool
map(struct batch *batch, void *scratch)
{
	(void)scratch;
	if (!expression_read(&expression, batch, vectors))
		return false;
	for (size_t i = 0; i < batch->count; i++) {
		if (!expression_evaluate(
			&expression, batch, i, vectors, NULL, stack))
			return false;
		const struct operand fast = stack[0];

		REQUIRE(expression_evaluate(
		    &expression, batch, i, no_vectors, NULL, stack));
		REQUIRE(fast.type == stack->type);
		if (fast.type == TYPE_NUMBER) {
			REQUIRE(
			    amount_compare(fast.amount, stack->amount) == 0);
			format_amount(&batch->out, &fast.amount, '.');
		}
		buffer_add_byte(&batch->out, '\n');
	}
	return true;
}

static void
job(struct table *table)
{
	static const struct tool tool = { .map = map, .commit = record_output };

	stack = allocate(expression.height, sizeof(*stack));
	vectors = allocate(expression.count, sizeof(struct number *));
	no_vectors = allocate(expression.count, sizeof(struct number *));
	run(table, &tool);
}

void
fuzz(struct text input)
{
	source = take_line(&input);
	compare_engines(input, bind, job);
}
