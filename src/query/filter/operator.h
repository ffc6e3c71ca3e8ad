/* The operators of a condition, for its parser and for Tab. */
#ifndef WEIR_FILTER_OPERATOR_H
#define WEIR_FILTER_OPERATOR_H

#include "lib/base/text.h"
#include "query/expr/compare.h"

/* Every operator, and so every condition, has one of these bytes. */
#define OPERATOR_BYTES "=<>~"

enum operator_family {
	OPERATOR_EQUALITY, /* the value decides the type */
	OPERATOR_LITERAL,  /* the value is text, whatever it spells */
	OPERATOR_ORDER,
	OPERATOR_PATTERN
};

struct condition_operator {
	const char *sign;
	enum operator_family family;
	unsigned wanted; /* the outcomes that pass: IS_LESS and so on */
	bool alias;      /* a second spelling, which Tab does not offer */
};

/* Tab offers the operators in this order. A NULL sign ends the table. */
extern const struct condition_operator condition_operators[];

/* Returns the longest operator that starts `text`, or NULL. */
const struct condition_operator *operator_at(struct text text);

#endif
