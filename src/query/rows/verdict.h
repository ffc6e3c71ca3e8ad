/* How the guard judges the cells that it has come to suspect. */
#ifndef WEIR_ROWS_VERDICT_H
#define WEIR_ROWS_VERDICT_H

#include "query/rows/guard.h"

void add_ambiguous(struct guard *, struct ambiguous_output);

/* By the evidence so far. */
bool would_be_misread(const struct guard *, struct ambiguous_output);

/* Both fix what this stage takes the suspects so far to mean. */
bool has_doubts(struct guard *);
void give_verdict(struct guard *);

#endif
