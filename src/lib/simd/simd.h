/* Finds the cell ends in a block of CSV, 64 bytes at a time. */
#ifndef WEIR_SIMD_SIMD_H
#define WEIR_SIMD_SIMD_H

#include "lib/base/memo.h"
#include "lib/number/number.h"
#include "lib/simd/cursor.h"

/* A scanner may write this many offsets past the last that it reports. */
#define SCAN_SLACK 64
#define NUMBER_SLACK 8

struct scan {
	size_t count;        /* separators and line-end bytes outside quotes */
	size_t line_ends;    /* how many of those are CR or LF */
	size_t quoted_lines; /* physical line ends inside quotes */
	bool quoted;         /* some cell is in quotes */
	bool special; /* some cell holds a separator, quote or line end */
	bool stray;   /* some cell holds a quote without being in quotes */
};

/*
 * The text starts a row and is followed by 64 zero bytes. Fails on text after
 * a closing quote, and on ending inside quotes.
 */
typedef bool scanner(
    struct text, char separator, uint32_t *ends, struct scan *);

/* Looks up the live cells, and says whether it found all. */
typedef bool column_lookup(const struct memo *, struct cursor,
    const uint32_t *selected, size_t count, uint32_t *values);

/*
 * Reads live cells that are plain numbers or empty, marks the rest as refused,
 * and says whether it read all. It may refuse a long cell among short ones, and
 * write NUMBER_SLACK more than `count`. The rows must be in order.
 */
typedef bool number_reader(struct cursor, const uint32_t *selected,
    size_t count, char mark, bool quoted, struct number *);

/*
 * Keeps the live rows whose byte, 0 or 1, is 1, and returns their number. The
 * bytes end in 64 zeros, and the rows are padded.
 */
typedef size_t row_keeper(
    uint32_t *selected, size_t count, const unsigned char *keep);

struct instruction_set {
	const char *name;
	scanner *scan; /* NULL leaves all to the scalar parser */
	column_lookup *lookup;
	row_keeper *keep;
	number_reader *read_numbers; /* NULL leaves all to numeral_parse */
	bool (*available)(void);
};

/* Best first; a NULL name ends the list. */
extern const struct instruction_set instruction_sets[];

/* The best that this CPU has, or the one that WEIR_SIMD names. */
const struct instruction_set *choose_instruction_set(void);

scanner scan_avx512, scan_avx2, scan_sse2, scan_neon, scan_portable;
column_lookup lookup_avx512, lookup_avx2, lookup_plain;
row_keeper keep_avx512, keep_avx2, keep_plain;
number_reader read_numbers_avx512, read_numbers_avx2, read_numbers_plain;

#endif
