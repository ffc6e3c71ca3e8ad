/* One table, read from one or more files in turn. */
#ifndef WEIR_READ_TABLE_H
#define WEIR_READ_TABLE_H

#include <stdatomic.h>

#include "csv/dialect/detect.h"
#include "lib/simd/simd.h"
#include "lib/value/value.h"

/* Learned only by settle(), at a block's turn. */
struct column_convention {
	atomic_uchar convention;
	size_t line; /* of the cell that settled it; 0 if an option did */
	bool assumed;
};

enum {
	SEEN_WHOLE = 1,
	SEEN_PROOF = 2
};

struct column {
	struct column_convention decimal, order;
	atomic_uchar seen;       /* evidence on whether 1.234 is a decimal */
	atomic_uchar type;       /* of the first cell that is not missing */
	atomic_bool all_missing; /* the lookahead found no such cell */
	atomic_bool rare_date;   /* that cell is text, but can be a date */
};

/* How the last four bytes of a row look if it is the header again. */
struct header_tail {
	uint32_t bytes, mask;
};

struct table {
	const struct table_options *options;
	const struct instruction_set *simd;
	struct words files;
	size_t file, earlier_rows; /* the files before it, and their rows */
	struct header header; /* the first file's; it numbers the columns */
	struct column *columns;
	atomic_size_t version; /* a map under an older one is done again */
	size_t max_lookahead;  /* in bytes; WEIR_LOOK_AHEAD, which tests set */
	bool missing_looks_real; /* an --na word is a number or a date */

	bool paths_are_names; /* in the file column */

	/* The file that is open. */
	struct source source;
	struct file_layout layout;
	struct dialect dialect;  /* the layout's */
	size_t width;            /* of its rows, without the file column */
	struct buffer file_cell; /* that column's cell, as CSV */
	struct header later;
	const struct header *file_header; /* that, or the first file's */
	size_t *fields;                   /* where each column is in its rows */
	bool in_place;                    /* they are all there, in order */
	struct header_tail tails[2];
	struct parser parser; /* its line is where the next block starts */
	struct parser peeking;

	/* The decimal mark that the early rows agree on, if any. */
	enum convention early_mark;

	/*
	 * The first cell that was given a decimal comma against a comma
	 * separator.
	 */
	const char *doubtful_comma;
};

/*
 * Opens the first file, or stdin, and finds the header that `bind` accepts.
 * False only for an input that is empty and may be.
 */
bool table_open(struct table *, const struct table_options *,
    struct words files, binder *bind, void *context);

/* Closes the file and opens the next; false if there is none. */
bool table_advance(struct table *);

/* The first row that has data, left unread; NULL if there is none. */
const struct row *table_peek(struct table *);

void table_start_parser(const struct table *, struct parser *);

#endif
