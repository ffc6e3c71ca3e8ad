/* Rows of totals, which would count twice if they were taken for data. */
#ifndef WEIR_RUN_TOTALS_H
#define WEIR_RUN_TOTALS_H

#include "run/tool.h"

#define LAST_ROWS 5

/* A row that is at risk, or else a line of 0. */
struct total {
	size_t line;
	struct shown label;
	bool hidden;
};

/* Zero it for each file. */
struct totals {
	struct total first, last[LAST_ROWS]; /* the latest is at the end */
	size_t leading;                      /* rows looked at from the top */
	bool has_data;                       /* one of those is no total */
};

/* Whether a row's first filled cell says that it is a total. */
bool is_total_label(struct text);

/* After the commit of a batch's rows from `first` to `end`. */
void watch_totals(struct totals *, const struct tool *, struct batch *,
    size_t first, size_t end);

/* The last rows count only if the file was read to its end. */
void doubt_totals(const struct totals *, const struct table *, bool whole);

#endif
