/* What the command line may say about how a table is read. */
#ifndef WEIR_TABLE_OPTIONS_H
#define WEIR_TABLE_OPTIONS_H

#include "value/missing.h"

#define MOST_COLUMNS 100000
#define DEFAULT_MAX_ROW (64 << 20)
#define GREATEST_MAX_ROW (1 << 29) /* keeps cell offsets within 31 bits */

/* The ways in which a cell can be read, and a column's choice between them. */
enum way {
	WAY_NONE,
	WAY_POINT,
	WAY_COMMA,
	WAY_AMBIGUOUS, /* a different value each way */
	WAY_EITHER,    /* the same value each way */
	WAY_DMY = WAY_POINT,
	WAY_MDY = WAY_COMMA
};

struct table_options {
	char separator, output_separator; /* NUL if not given */
	bool no_header, pad, skip_bad;
	bool may_be_empty; /* a sole input of zero bytes is no error */
	const char *names, *encoding;
	size_t skip, max_row;
	size_t decimal, date_order; /* an enum way */
	struct words missing;
};

#endif
