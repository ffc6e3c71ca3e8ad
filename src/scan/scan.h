/* Finds the cell ends in a block of CSV, 64 bytes at a time. */
#ifndef WEIR_SCAN_SCAN_H
#define WEIR_SCAN_SCAN_H

#include "base/text.h"

/* A scanner may write this many offsets past the last that it reports. */
#define SCAN_SLACK 64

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

struct instruction_set {
	const char *name;
	scanner *scan; /* NULL leaves all to the scalar parser */
	bool (*available)(void);
};

/* Best first; a NULL name ends the list. */
extern const struct instruction_set instruction_sets[];

/* The best that this CPU has, or the one that WEIR_SIMD names. */
const struct instruction_set *choose_instruction_set(void);

scanner scan_avx512, scan_avx2, scan_sse2, scan_neon, scan_portable;

#endif
