/* The cells that go from one source to one output column. */
#ifndef WEIR_ROWS_COLUMN_SOURCE_H
#define WEIR_ROWS_COLUMN_SOURCE_H

#include "csv/column/writer.h"
#include "query/rows/computed.h"
#include "query/rows/mixture.h"

enum source_kind {
	SOURCE_COPIED,
	SOURCE_COMPUTED,
	SOURCE_APPENDED
};

/* The pairs are for cells such as 1.234 and 1,234, in that order. */
struct column_source {
	enum source_kind kind;
	size_t index; /* an input column, a vector or an appended column */
	size_t output;
	struct text name;
	bool ignored[2];          /* it has none, or they are not numbers */
	enum convention meant[2]; /* unless it is copied: then the input says */
	struct precedents precedents;

	/* In the file that is open. */
	size_t field;    /* a copied column's; else NONE */
	bool numeric;    /* not all of its early cells were text */
	bool settled;    /* it has written a cell that reads only one way */
	bool written[2]; /* and such a cell as reads both ways */
};

/* A batch's live rows as they go out. */
struct outgoing {
	struct batch *batch;
	const struct computed *vectors;
	const struct text *appended; /* each row's cells, as CSV */
};

/* Where cells are made or taken apart to be looked at. Zero it first. */
struct source_reader {
	const struct writer *writer;
	struct buffer printed;
	struct parser parser;
	struct text parsed; /* the appended cells that the parser holds */
};

/* The cell in the index'th live row, until the next call. */
struct text source_cell(struct source_reader *, struct outgoing,
    const struct column_source *, size_t index);

/* Takes written cells apart, until the next call. */
const struct row *split_written(struct source_reader *, struct text);

#endif
