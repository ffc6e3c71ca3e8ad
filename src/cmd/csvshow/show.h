/* csvshow's forms. */
#ifndef WEIR_CSVSHOW_SHOW_H
#define WEIR_CSVSHOW_SHOW_H

#include "query/rows/projection.h"

/* Each takes an open input through to its end. */
void show_aligned(struct table *, bool as_markdown);
void show_json(struct projection *);
void show_excel(struct projection *);

/* Appends a cell so that it shows as the text it is, on one line. */
void add_markdown(struct buffer *, struct text);

/* The cell, or a copy in `spare` that no spreadsheet would run. */
struct text defuse(struct buffer *spare, struct text cell);

#endif
