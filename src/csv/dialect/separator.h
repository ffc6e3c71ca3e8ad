/*
 * The state of the search for a header, and the part of that search that
 * chooses the separator. It is private to detect.c and separator.c.
 */
#ifndef WEIR_DIALECT_SEPARATOR_H
#define WEIR_DIALECT_SEPARATOR_H

#include "csv/dialect/detect.h"

#define MAX_SEPARATORS (sizeof(USUAL_SEPARATORS) - 1)

struct header_search {
	struct file_layout *layout;
	struct header *header;
	struct header_needs needs;
	struct source *source;
	const struct table_options *options;
	struct opening opening;
	char separators[MAX_SEPARATORS + 1];
	bool separator_given;
	struct parser parser, names;
	struct file_position position; /* of the row being tried */

	/* The most filled cells in a row above: by separator, then none. */
	size_t max_filled[MAX_SEPARATORS + 1];

	/* Why the first of the widest rows so far cannot be the header. */
	char complaint[MESSAGE_SIZE];
	size_t complaint_line, complaint_width;
};

/* A reading of the row being tried, under one separator. */
struct candidate {
	struct dialect dialect;
	struct file_position after;
	size_t width;
};

void start_reading(struct header_search *s, struct dialect dialect);

/* Reads a row under all the separators at once, to see which it holds. */
bool read_any_row(struct header_search *s, struct file_position *position);

/*
 * After read_any_row, returns a bit for each separator that is worth trying.
 * The next higher bit stands for no separator.
 */
unsigned separators_to_try(const struct header_search *s);

/*
 * Reads the row being tried under s->separators[index], and works out whether a
 * space follows each separator.
 */
struct candidate read_candidate(struct header_search *s, size_t index);

/* Returns the candidate that the next row fits best. A tie ends the tool. */
struct candidate choose_candidate(
    struct header_search *s, const struct candidate *candidates, size_t count);

#endif
