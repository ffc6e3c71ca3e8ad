/* Sets of characters: what one step of a pattern may take. */
#ifndef WEIR_REGEX_CHARSET_H
#define WEIR_REGEX_CHARSET_H

#include "lib/base/compiler.h"

struct point_range {
	uint32_t first, last;
};

/* A zeroed one is empty. It is filled, then finished, then asked. */
struct charset {
	struct point_range *ranges;
	size_t count, capacity;
	bool negated;
};

void charset_add(struct charset *, uint32_t first, uint32_t last);
void charset_add_classes(struct charset *, unsigned classes);
void charset_add_word(struct charset *);

/* Where case is ignored, ask the finished set about capitals only. */
void charset_finish(struct charset *, bool ignore_case);
bool charset_has(const struct charset *, uint32_t point);

uint32_t capital_of(uint32_t point);

#endif
