/*
 * Sets of characters, as sorted ranges of code points. A zeroed set is empty.
 * Add members, then call charset_finish, and only then charset_has. The set's
 * owner frees `ranges`.
 */
#ifndef WEIR_REGEX_CHARSET_H
#define WEIR_REGEX_CHARSET_H

#include "lib/base/compiler.h"

struct point_range {
	uint32_t first, last;
};

struct charset {
	struct point_range *ranges;
	size_t count, capacity;
	bool negated;
};

void charset_add(struct charset *set, uint32_t first, uint32_t last);
void charset_add_classes(struct charset *set, unsigned classes); /* CLASS_* */
void charset_add_word(struct charset *set); /* the characters of \w */

/* With ignore_case, later look-ups must pass capital_of(point). */
void charset_finish(struct charset *set, bool ignore_case);
bool charset_has(const struct charset *set, uint32_t point);

/* Returns `point` itself if it has no capital form. */
uint32_t capital_of(uint32_t point);

#endif
