/*
 * Finds a file's header and dialect, past any titles above them. The header is
 * the first row that has the needed columns under some separator.
 */
#ifndef WEIR_DIALECT_DETECT_H
#define WEIR_DIALECT_DETECT_H

#include "csv/dialect/header.h"
#include "csv/dialect/heading.h"
#include "csv/dialect/titles.h"

/*
 * What makes a row acceptable as the header. In the first file, `bind` must
 * accept the row. In a later file `bind` is NULL, and the row must have each
 * column of `first` that is in use.
 */
struct header_needs {
	binder *bind;
	void *context;
	struct header *first;
	size_t *fields; /* receives the field of each column of `first` */
};

struct file_layout {
	struct dialect dialect;
	struct heading heading;
	size_t header_line;
	struct file_position data; /* just past the heading */
	bool states_separator;     /* in a line such as sep=; */
};

/*
 * Fills in the layout and the header, which may be zeroed or used, or ends the
 * tool if no row will do. The rows of data stay pending in the source.
 */
void detect_layout(struct file_layout *layout, struct header *header,
    struct source *source, const struct table_options *options,
    struct header_needs needs);

#endif
