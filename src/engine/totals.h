/* Rows of totals, which would count twice if they were taken for data. */
#ifndef WEIR_ENGINE_TOTALS_H
#define WEIR_ENGINE_TOTALS_H

#include "engine/tool.h"

#define LAST_ROWS 5
#define MAX_LABEL 80

/* It is empty unless a total in that row would do harm. */
struct label {
	size_t line, len;
	char bytes[MAX_LABEL + PADDING];
};

/* Zero it for each file. Labels are only kept, and are judged at the end. */
struct totals {
	struct label first, last[LAST_ROWS];
	size_t oldest;  /* in that ring */
	size_t leading; /* rows looked at from the top */
	bool has_data;  /* one of those is no total */
};

/* Whether a row's first filled cell says that it is a total. */
bool is_total_label(struct text);

/* After the commit of a batch's rows from `first` to `end`. */
void watch_totals(struct totals *, const struct tool *, struct batch *,
    size_t first, size_t end);

/* The last rows count only if the file was read to its end. */
void doubt_totals(const struct totals *, const struct tool *,
    const struct table *, bool whole);

#endif
