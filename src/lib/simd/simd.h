/*
 * The inner loops that have a version for each instruction set: scanning a
 * block for cell ends, and looking up, parsing or filtering a column's cells.
 * The caller owns all memory, and any thread may call. `selected` lists `count`
 * row numbers, and item i of any other array belongs to row selected[i].
 */
#ifndef WEIR_SIMD_SIMD_H
#define WEIR_SIMD_SIMD_H

#include "lib/base/memo.h"
#include "lib/number/number.h"
#include "lib/simd/cursor.h"

/* How many items a scanner or number_reader may write beyond its results. */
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
 * Stores in `ends` the offset of each separator, CR and LF outside quotes.
 * `text` must start a row and be followed by 64 zero bytes. Returns false if
 * text follows a closing quote, or if the input ends inside quotes.
 */
typedef bool scanner(
    struct text text, char separator, uint32_t *ends, struct scan *scan);

/*
 * Looks up each cell_with_terminator. Returns false if any value is MEMO_MISS.
 */
typedef bool column_lookup(const struct memo *memo, struct cursor cursor,
    const uint32_t *selected, size_t count, uint32_t *values);

/*
 * Parses the cells that are empty or plain numbers, such as -12.5. Any other
 * cell becomes NUMBER_REFUSED, as may a long number among short ones, and then
 * the result is false. `mark` is the decimal mark, or NUL for integers only.
 * `quoted` says that cells may be in quotes. `selected` must be ascending.
 */
typedef bool number_reader(struct cursor cursor, const uint32_t *selected,
    size_t count, char mark, bool quoted, struct number *numbers);

/*
 * Compacts `selected` to the rows whose keep[i] is 1 rather than 0, and returns
 * their number. `selected` must be padded, and 64 zeros must follow `keep`.
 */
typedef size_t row_keeper(
    uint32_t *selected, size_t count, const unsigned char *keep);

struct instruction_set {
	const char *name;
	scanner *scan; /* NULL leaves blocks to the scalar parser */
	column_lookup *lookup;
	row_keeper *keep;
	number_reader *read_numbers; /* NULL leaves cells to numeral_parse */
	bool (*available)(void);
};

/* Best first; a NULL name ends the list. */
extern const struct instruction_set instruction_sets[];

/* Returns this CPU's best set, or WEIR_SIMD's; dies if that is unavailable. */
const struct instruction_set *choose_instruction_set(void);

scanner scan_avx512, scan_avx2, scan_sse2, scan_neon, scan_portable;
column_lookup lookup_avx512, lookup_avx2, lookup_plain;
row_keeper keep_avx512, keep_avx2, keep_plain;
number_reader read_numbers_avx512, read_numbers_avx2, read_numbers_plain;

#endif
