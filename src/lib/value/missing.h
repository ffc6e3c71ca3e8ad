/* The words that stand for no value where a number or a date is wanted. */
#ifndef WEIR_VALUE_MISSING_H
#define WEIR_VALUE_MISSING_H

#include "lib/base/text.h"

struct words {
	const char **items;
	size_t count;
};

bool is_missing(struct text cell, const struct words *extra);

/* Without the rare words, such as \N and --: for guessing a column's type. */
bool is_usual_missing(struct text cell, const struct words *extra);

#endif
