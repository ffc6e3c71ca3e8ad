/*
 * One table, read from one or more files in turn. The first file's header
 * numbers the columns. A later file may have them in another order, so `fields`
 * maps each column to its position in the open file's rows.
 *
 * Maps run on many threads while a block is being read and another committed. A
 * map must not write to the table. It may read:
 *
 *  - the fields that are fixed once the table is open: options, simd, files,
 *    na_is_value, and the names and count in header;
 *  - the fields that change only between files, when no map is running: file,
 *    earlier_rows, layout, dialect, width, file_cell, file_header, fields,
 *    in_place and tails;
 *  - the atomic members of `columns`. The commit may change these at any time,
 *    but then increments `version`, and a map that began earlier is run again.
 *
 * A map must not read `source`, which belongs to the thread that is reading,
 * nor what belongs to the commit: parser, peeking, early_mark, doubtful_comma,
 * and a convention's `line` and `assumed`.
 */
#ifndef WEIR_READ_TABLE_H
#define WEIR_READ_TABLE_H

#include <stdatomic.h>

#include "csv/dialect/detect.h"
#include "csv/read/bookmark.h"
#include "lib/simd/simd.h"
#include "lib/value/value.h"

/* A column's decimal mark or date order in the open file. infer.c sets it. */
struct column_convention {
	atomic_uchar convention; /* an enum convention */
	size_t line;  /* of the cell that decided it; 0 if an option did */
	bool assumed; /* no cell of this column proved it */
};

/* Evidence on whether the point in 1.234 marks decimals or thousands. */
enum {
	SEEN_WHOLE = 1, /* the column has whole numbers, so it may be 1234 */
	SEEN_PROOF = 2  /* a cell, an option or the separator has decided */
};

struct column {
	struct column_convention decimal, order;
	atomic_uchar seen;       /* SEEN_ bits */
	atomic_uchar type;       /* of the first cell that is not missing */
	atomic_bool all_missing; /* the lookahead found no such cell */
	atomic_bool rare_date;   /* that cell is text, but can be a date */
};

/* The header row's last four bytes, for spotting a repeated header. */
struct header_tail {
	uint32_t bytes, mask;
};

struct table {
	const struct table_options *options;
	const struct instruction_set *simd;
	struct words files;
	size_t file, earlier_rows; /* the open file's index; rows before it */
	struct header header; /* the first file's; it numbers the columns */
	struct column *columns;
	atomic_size_t version; /* counts changes to `columns` */
	size_t max_lookahead;  /* in bytes; WEIR_LOOK_AHEAD, which tests set */
	bool na_is_value;      /* an --na word is a number or a date */

	struct bookmark *bookmarks; /* by file, if it may be read again */
	bool rereading;
	bool paths_are_names; /* the file column has whole paths */

	/* The file that is open. */
	struct source source;
	struct file_layout layout;
	struct dialect dialect;  /* the layout's */
	size_t width;            /* of its rows, without the file column */
	struct buffer file_cell; /* that column's cell, as CSV */
	struct header later;     /* its header, unless it is the first file */
	const struct header *file_header; /* `later`, or `header` */
	size_t *fields; /* by column; may be NONE if it is unused */
	bool in_place;  /* field i is column i, with no extras */
	struct header_tail tails[2]; /* the last name bare, and in quotes */
	struct parser parser;  /* its line is where the next block starts */
	struct parser peeking; /* for table_peek */

	/* The decimal mark that the early rows agree on, if any. */
	enum convention early_mark;

	/*
	 * The location of the first cell that was read with a decimal comma
	 * although the separator is a comma, or NULL.
	 */
	const char *doubtful_comma;
};

/*
 * Opens the first file, or stdin if there are none, and finds the header that
 * `bind` accepts. Returns false only for an empty input that the options allow;
 * any other failure ends the tool. `options` and `files` must outlive the
 * table.
 */
bool table_open(struct table *table, const struct table_options *options,
    struct words files, binder *bind, void *context);

/* Closes the file and opens the next; false if there is none. */
bool table_advance(struct table *table);

/*
 * To read a table of regular files twice, call the first of these before any
 * block is read. Once the table has ended, the second opens the same bytes as a
 * new table.
 */
void table_prepare_to_reread(struct table *table);
void table_reopen(struct table *again, const struct table *first, binder *bind,
    void *context);

/*
 * Returns the open file's first row of data without consuming it, or NULL if
 * there is none. Call it before any block is read. The row lasts until the next
 * call.
 */
const struct row *table_peek(struct table *table);

/* Readies a zeroed or used parser for the open file's dialect. */
void table_start_parser(const struct table *table, struct parser *parser);

#endif
