/* csvderive's expressions, compiled to steps for a stack. */
#ifndef WEIR_MATCH_EXPRESSION_H
#define WEIR_MATCH_EXPRESSION_H

#include "table/batch.h"
#include "value/amount.h"

#define DEEPEST_NESTING 100

enum opcode {
	OP_CONSTANT,
	OP_COLUMN,
	OP_RESULT, /* of an earlier expression */
	OP_NEGATE,
	OP_ABS,
	OP_SQRT,
	OP_LOG,
	OP_ADD, /* from here on, two operands */
	OP_SUBTRACT,
	OP_MULTIPLY,
	OP_DIVIDE,
	OP_MIN,
	OP_MAX,
	OP_ROUND
};

struct instruction {
	enum opcode opcode;
	size_t index; /* of the column or the result */
	struct number constant;
};

/* Set `name` and `source`, and zero the rest. */
struct expression {
	struct text name, source;
	struct instruction *steps;
	size_t count, capacity;
	size_t height; /* of the stack that it needs */
};

/* A date is its seconds, and remembers its column for a message. */
struct operand {
	struct amount amount;
	enum type type; /* TYPE_UNKNOWN if it is missing */
	size_t column;
};

/*
 * Compiles the last of `count` expressions, which may use those before it. An
 * unknown column is the header's complaint; bad syntax ends the tool.
 */
bool expression_bind(struct expression *all, size_t count, struct header *);

/* Reads the numbers that the steps load: a vector for each, or NULL for dates.
 */
bool expression_read(
    const struct expression *, struct batch *, const struct number **vectors);

/* For the live row of this index. Leaves a number or a missing value at the
 * foot of the stack; or has trouble.
 */
bool expression_evaluate(const struct expression *, struct batch *,
    size_t index, const struct number *const *vectors,
    const struct operand *results, struct operand *stack);

#endif
