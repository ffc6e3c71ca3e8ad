/* POSIX extended regular expressions on UTF-8, whatever the user's locale. */
#ifndef WEIR_MATCH_PATTERN_H
#define WEIR_MATCH_PATTERN_H

#include <regex.h>

#include "base/buffer.h"

/* For one thread at a time: the C library locks a shared one. */
struct pattern {
	regex_t regex;
	struct buffer subject;
};

/*
 * A bad expression ends the tool. The first call sets LC_CTYPE, so it must come
 * before any thread starts.
 */
struct pattern *pattern_compile(struct text, bool ignore_case);
bool pattern_matches(struct pattern *, struct text);

#endif
