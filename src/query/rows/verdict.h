/* How the guard judges the cells that it has come to suspect. */
#ifndef WEIR_ROWS_VERDICT_H
#define WEIR_ROWS_VERDICT_H

#include "query/rows/guard.h"

void add_suspect(struct guard *, struct suspect);

/* By the evidence so far. */
bool would_be_misread(const struct guard *, struct suspect);

/* Both fix what this stage takes the suspects so far to mean. */
bool has_doubts(struct guard *);
void give_verdict(struct guard *);

#endif
