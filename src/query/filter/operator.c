/* The table of csvfilter's operators. */

#include "query/filter/operator.h"

const struct condition_operator condition_operators[] = {
	{ "=", OPERATOR_EQUALITY, IS_EQUAL },
	{ "==", OPERATOR_EQUALITY, IS_EQUAL, .alias = true },
	{ "!=", OPERATOR_EQUALITY, IS_NOT_EQUAL },
	{ "<", OPERATOR_ORDER, IS_LESS },
	{ "<=", OPERATOR_ORDER, IS_LESS | IS_EQUAL },
	{ ">", OPERATOR_ORDER, IS_GREATER },
	{ ">=", OPERATOR_ORDER, IS_GREATER | IS_EQUAL },
	{ "~", OPERATOR_PATTERN, IS_EQUAL },
	{ "!~", OPERATOR_PATTERN, IS_NOT_EQUAL },
	{ "===", OPERATOR_LITERAL, IS_EQUAL },
	{ "!==", OPERATOR_LITERAL, IS_NOT_EQUAL },
	{ 0 },
};

const struct condition_operator *
operator_at(struct text text)
{
	const struct condition_operator *longest = NULL;

	for (const struct condition_operator *op = condition_operators;
	     op->sign != NULL; op++)
		if (text_starts(text, op->sign) &&
		    (longest == NULL ||
			strlen(op->sign) > strlen(longest->sign)))
			longest = op;
	return longest;
}
