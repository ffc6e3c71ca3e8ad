/*
 * Looks for signs that an = misses the cells it was meant for. It runs at a
 * block's turn and sees every row, kept or not, so timing has no say.
 */
#ifndef WEIR_FILTER_WATCH_H
#define WEIR_FILTER_WATCH_H

#include "query/filter/filter.h"

/* Zero it first. */
struct filter_watch {
	const struct filter *filter;
	struct watched_column *columns;
	size_t count, capacity;
	size_t rows; /* seen so far */
	struct buffer normal;

	/* The first cell that differs from a value only in letter case. */
	const char *variant;
	const struct condition *variant_of;
};

void watch_start(struct filter_watch *, const struct filter *);

/* Returns the row of the variant if it is among these, else NONE. */
size_t watch_rows(
    struct filter_watch *, struct batch *, size_t first, size_t end);

/* Both may be fatal. The first is for a variant, if there is one. */
void watch_speak(const struct filter_watch *);
void watch_finish(const struct filter_watch *, size_t matches);

#endif
