/*
 * -d blanks. Each run of spaces and tabs between two cells becomes one tab, so
 * that the rest of the reader sees an ordinary table of tab-separated values.
 */
#ifndef WEIR_PARSE_BLANKS_H
#define WEIR_PARSE_BLANKS_H

#include "lib/base/buffer.h"

/* The state between two pieces of input. Zero it, and set `quotes`. */
struct blanks {
	size_t quotes; /* an enum quotes */
	enum blanks_state {
		BLANKS_LINE_START,
		BLANKS_BETWEEN, /* blanks have followed a cell */
		BLANKS_IN_CELL,
		BLANKS_IN_QUOTES,
		BLANKS_AFTER_BACKSLASH,
		BLANKS_AFTER_QUOTE
	} state;
};

/* Appends the converted `input`, which must not lie in `out`. */
void blanks_convert(struct blanks *b, struct buffer *out, struct text input);

#endif
