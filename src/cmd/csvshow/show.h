/* csvshow's output formats. */
#ifndef WEIR_CSVSHOW_SHOW_H
#define WEIR_CSVSHOW_SHOW_H

#include "query/rows/projection.h"

/* The first rows, which set the widths and the decimals, are at most these. */
#define MAX_HELD_ROWS 1000
#define MAX_HELD_BYTES (1 << 20)

#define GAP 2                /* the spaces between columns */
#define MAX_PADDED_WIDTH 200 /* one huge cell must not pad every row */

/* A form that people read. The last two functions may be NULL. */
struct form {
	void (*start)(const struct table *table);
	void (*row)(const struct text *cells); /* valid only during the call */
	void (*flush)(void); /* the input has paused or ended */
	void (*end)(void);
};

extern const struct form aligned_form, markdown_form, vertical_form, html_form;

/* Each of these reads an open input to its end, and writes it. */
void show_rows(
    struct table *table, const struct form *chosen, size_t precision);
void show_json(struct projection *projection);
void show_excel(struct projection *projection);

/* Appends `text`, escaped so that Markdown shows it literally, on one line. */
void add_markdown(struct buffer *out, struct text text);

#endif
