/*
 * The guard asks whether the next stage of a pipeline will read a row filter's
 * numbers as this stage did. For example, 1,234 has a decimal comma in a column
 * that also holds 5,6. If the filter drops the row with 5,6, the next stage may
 * read 1234.
 *
 * The guard gathers evidence from both the input and the output, and applies
 * the reader's rule to each. It watches EARLY_ROW_COUNT written rows in full,
 * and then gives a verdict. After that it only searches for a cell that would
 * be misread, and watches as many rows again if it finds one.
 *
 * guard.c gathers the evidence, and verdict.c weighs it.
 */
#ifndef WEIR_CHECK_GUARD_H
#define WEIR_CHECK_GUARD_H

#include "query/check/checks.h"

/* An array of two is for cells such as 1.234 and 1,234, in this order. */
#define MARKS ".,"

/* A column's first cell that could be read only one way. */
struct precedent {
	enum convention convention;
	size_t file;
};

/* What is known of the cells that go from one source to one output column. */
struct guarded_source {
	struct column_source from;
	struct text name;
	bool ignored[2]; /* it has no such cells, or they are not numbers */
	enum convention meant[2]; /* unused for a copied column */
	struct precedent number, date;

	/* The rest are for the file that is open. */
	size_t field;    /* a copied column's; otherwise NONE */
	bool numeric;    /* not all of its early cells were text */
	bool decided;    /* it has written a cell that reads only one way */
	bool written[2]; /* it has written an ambiguous cell with this mark */
};

/* The first ambiguous cell with a certain mark that a source has written. */
struct ambiguous_output {
	size_t output, field;
	char mark;
	enum convention meant; /* how this stage reads it */
	bool moved; /* the output's separator implies another decimal mark */
	const char *location;
};

struct guard {
	const struct table *table; /* NULL until the first batch */
	const struct writer *writer;
	struct guarded_source *sources;
	size_t source_count;
	struct evidence input, output;
	size_t file;
	size_t window;     /* rows still to watch before the next verdict */
	size_t watched;    /* rows watched so far */
	const char *mixed; /* a cell that contradicts an earlier file */

	/* Of the first `resolved`, `meant` and `moved` are final. */
	struct ambiguous_output *ambiguous;
	size_t ambiguous_count, ambiguous_capacity, resolved;

	/* For getting at computed and appended cells. */
	struct buffer printed;
	struct parser parser;
	struct text parsed; /* the appended cells that the parser holds */
};

/* Whether the next stage would misread such a cell, on the evidence so far. */
bool would_be_misread(const struct guard *guard, struct ambiguous_output cell);

/*
 * Raises or defers the guard's doubts. Returns true if one will end the tool.
 */
bool give_verdict(struct guard *guard);

#endif
