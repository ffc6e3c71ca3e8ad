/* What the regular expressions of conditions and of expressions share. */
#ifndef WEIR_EXPR_PATTERN_H
#define WEIR_EXPR_PATTERN_H

#include "lib/regex/regex.h"

#define NOT_UTF8_TO_MATCH \
	"is not UTF-8, so it cannot be matched; name the encoding with --encoding"
#define TOO_MANY_TRIES \
	"takes too many tries to match with back-references; anchor the regular expression, or repeat less in it"

/*
 * Puts *pattern in normal form, as the texts that it will meet are, and
 * compiles it. A bad pattern ends the tool.
 */
const struct regex *pattern_compile(struct text *pattern, bool ignore_case);

/* The memory that a thread may give to each of its `count` matchers. */
size_t pattern_cache_size(size_t count);

#endif
