#include "query/filter/operator.h"

const struct condition_operator condition_operators[] = {
	{ "=", OPERATOR_EQUALITY, ONLY_EQUAL },
	{ "==", OPERATOR_EQUALITY, ONLY_EQUAL, .alias = true },
	{ "!=", OPERATOR_EQUALITY, NOT_EQUAL },
	{ "<", OPERATOR_ORDER, OUTCOME_BIT(LESS) },
	{ "<=", OPERATOR_ORDER, OUTCOME_BIT(LESS) | ONLY_EQUAL },
	{ ">", OPERATOR_ORDER, OUTCOME_BIT(GREATER) },
	{ ">=", OPERATOR_ORDER, OUTCOME_BIT(GREATER) | ONLY_EQUAL },
	{ "~", OPERATOR_PATTERN, ONLY_EQUAL },
	{ "!~", OPERATOR_PATTERN, NOT_EQUAL },
	{ "===", OPERATOR_LITERAL, ONLY_EQUAL },
	{ "!==", OPERATOR_LITERAL, NOT_EQUAL },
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
