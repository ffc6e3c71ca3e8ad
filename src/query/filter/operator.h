/* The operators of a condition, for its parser and for Tab. */
#ifndef WEIR_FILTER_OPERATOR_H
#define WEIR_FILTER_OPERATOR_H

#include "lib/base/text.h"
#include "query/expr/compare.h"

/* An operand with none of these is no condition. */
#define OPERATOR_BYTES "=<>~"

enum operator_family {
	OPERATOR_EQUALITY, /* the value decides the type */
	OPERATOR_LITERAL,
	OPERATOR_ORDER,
	OPERATOR_PATTERN
};

struct condition_operator {
	const char *sign;
	enum operator_family family;
	unsigned wanted;
	bool alias; /* a second spelling, which Tab does not offer */
};

/* In the order to offer them. A NULL sign ends the table. */
extern const struct condition_operator condition_operators[];

/* The longest operator that starts the text, or NULL. */
const struct condition_operator *operator_at(struct text);

#endif
