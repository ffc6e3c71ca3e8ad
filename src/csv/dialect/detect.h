/* Finds a file's header and dialect, past any titles above them. */
#ifndef WEIR_DIALECT_DETECT_H
#define WEIR_DIALECT_DETECT_H

#include "csv/dialect/header.h"
#include "csv/dialect/heading.h"
#include "csv/dialect/titles.h"

/* What a header must offer: the first file's, a tool; a later one's, that. */
struct header_needs {
	binder *bind;
	void *context;
	struct header *first;
	size_t *fields; /* for where the first's columns are in this one */
};

struct file_layout {
	struct dialect dialect;
	struct heading heading;
	size_t header_line;
	struct file_position data;
	bool states_separator; /* in a line such as sep=; */
};

/* Fills in the layout and the header, which may be zeroed or used. */
void detect_layout(struct file_layout *, struct header *, struct source *,
    const struct table_options *, struct header_needs);

#endif
