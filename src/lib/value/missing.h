/*
 * Recognizes the words, such as NA, that mean "no value" in a column of numbers
 * or dates. Spaces around a cell are ignored. `extra` has the words from --na.
 */
#ifndef WEIR_VALUE_MISSING_H
#define WEIR_VALUE_MISSING_H

#include "lib/base/text.h"

/* A list of C strings. */
struct words {
	const char **items;
	size_t count;
};

bool is_missing(struct text cell, const struct words *extra);

/* Leaves out the rare words, such as \N and --. For inferring a type. */
bool is_usual_missing(struct text cell, const struct words *extra);

#endif
