/* csvshow's forms. */
#ifndef WEIR_CMD_CSVSHOW_SHOW_H
#define WEIR_CMD_CSVSHOW_SHOW_H

#include "run/tool.h"

struct form {
	void (*start)(const struct table *);
	struct tool tool;
	void (*finish)(void); /* or NULL */
};

extern const struct form aligned_form, markdown_form, json_form, excel_form;

/* Both append a cell so that it shows as the text it is, on one line. */
void add_visible(struct buffer *, struct text);
void add_markdown(struct buffer *, struct text);

#endif
