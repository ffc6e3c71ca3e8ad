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

#endif
