/* The generated tables of classes and capitals, each in code point order. */
#ifndef WEIR_REGEX_CLASS_DATA_H
#define WEIR_REGEX_CLASS_DATA_H

#include "lib/base/compiler.h"

/* make_class_data.py lists the classes in the same order. */
enum class_bit {
	CLASS_ALPHA = 1 << 0,
	CLASS_DIGIT = 1 << 1,
	CLASS_XDIGIT = 1 << 2,
	CLASS_UPPER = 1 << 3,
	CLASS_LOWER = 1 << 4,
	CLASS_SPACE = 1 << 5,
	CLASS_BLANK = 1 << 6,
	CLASS_PUNCT = 1 << 7,
	CLASS_PRINT = 1 << 8,
	CLASS_GRAPH = 1 << 9,
	CLASS_CNTRL = 1 << 10
};

struct point_entry {
	uint32_t point, value;
};

/*
 * class_spans gives the CLASS_* bits of all points up to the next entry; its
 * last entry has no bits. capitals maps each small letter to its capital.
 */
extern const struct point_entry class_spans[], capitals[];
extern const size_t class_spans_count, capitals_count;

#endif
