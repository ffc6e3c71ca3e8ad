/* csvshow's output formats. */
#ifndef WEIR_CSVSHOW_SHOW_H
#define WEIR_CSVSHOW_SHOW_H

#include "query/rows/projection.h"

/* Each of these reads an open input to its end, and writes it. */
void show_aligned(struct table *table, bool as_markdown);
void show_json(struct projection *projection);
void show_excel(struct projection *projection);

/* Appends `text`, escaped so that Markdown shows it literally, on one line. */
void add_markdown(struct buffer *out, struct text text);

#endif
