/* bash quotes nothing itself, and replaces only the last part of a word. */
#ifndef WEIR_COMPLETE_BASH_H
#define WEIR_COMPLETE_BASH_H

#include "cli/complete/line.h"
#include "cli/complete/offers.h"

/* Appends a line for each offer: the text to put in place of `replaced`. */
void add_for_bash(struct buffer *, const struct offers *, const struct line *,
    struct text replaced);

#endif
