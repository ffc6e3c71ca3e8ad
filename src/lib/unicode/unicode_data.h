/* The generated Unicode tables, each in code point order. */
#ifndef WEIR_UNICODE_UNICODE_DATA_H
#define WEIR_UNICODE_UNICODE_DATA_H

#include "lib/base/compiler.h"

/*
 * Maps a letter and a combining mark to a letter. `mark` is 0 in the case
 * tables, and where a letter has a canonical equivalent, as the ohm sign has.
 */
struct unicode_pair {
	uint16_t letter, mark, result;
};

/*
 * Code points of width 0 (unicode_zero_width) or 2 (unicode_wide), inclusive.
 */
struct unicode_range {
	uint32_t first, last;
};

extern const struct unicode_pair unicode_compositions[], unicode_folds[],
    unicode_uppers[];
extern const struct unicode_range unicode_zero_width[], unicode_wide[];
extern const size_t unicode_compositions_count, unicode_folds_count,
    unicode_uppers_count, unicode_zero_width_count, unicode_wide_count;

#endif
