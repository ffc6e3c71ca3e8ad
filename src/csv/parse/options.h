/* What the command line may say about how a table is read. */
#ifndef WEIR_PARSE_OPTIONS_H
#define WEIR_PARSE_OPTIONS_H

#include "lib/value/missing.h"

#define MAX_COLUMNS 100000
#define DEFAULT_MAX_ROW (64 << 20)
#define MAX_ROW_LIMIT (1 << 29) /* keeps cell offsets within 31 bits */

/*
 * A column's decimal mark, or its order of day and month. The last two values
 * describe only single cells, which both conventions may be able to read.
 */
enum convention {
	CONVENTION_NONE, /* a column: not yet known; a cell: unreadable */
	CONVENTION_POINT,
	CONVENTION_COMMA,
	CONVENTION_DMY,
	CONVENTION_MDY,
	CONVENTION_AMBIGUOUS, /* both read it, as different values: 1,234 */
	CONVENTION_EITHER     /* both read it, as the same value: 1234 */
};

/* How a cell holds a quote. The last two are the choices of --quotes. */
enum quotes {
	QUOTES_DOUBLED,
	QUOTES_NONE,
	QUOTES_BACKSLASH
};

struct table_options {
	char separator, output_separator; /* NUL if not given */
	bool blanks; /* -d blanks; the separator is then a tab */
	bool no_header, pad, skip_bad, skip_given, no_totals;
	bool may_be_empty; /* a sole input of zero bytes is no error */
	const char *names; /* the list given to --header, or NULL */
	const char *encoding, *file_column;
	size_t skip, max_row;
	size_t header_rows;         /* 0 if not given */
	size_t quotes;              /* an enum quotes */
	size_t decimal, date_order; /* an enum convention */
	struct words missing;

	/* --until: the labels that end a table, or a blank line. */
	struct words until;
	bool until_blank;

	/* The most bad rows to skip, if there is a limit. */
	const char *bad_limit; /* as it was given */
	double max_bad;
	bool bad_in_percent;
};

#endif
