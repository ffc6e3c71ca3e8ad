/* The search for a header, and the part of it that tries separators. */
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

	/* The fullest row above, under each separator and then under none. */
	size_t max_filled[MAX_SEPARATORS + 1];

	/* Why the first of the widest rows was no header. */
	char complaint[MESSAGE_SIZE];
	size_t complaint_line, complaint_width;
};

/* The row being tried, under one separator. */
struct candidate {
	struct dialect dialect;
	struct file_position after;
	size_t width;
};

void start_reading(struct header_search *, struct dialect);

/* Under all the separators at once, to see which it holds. */
bool read_any_row(struct header_search *, struct file_position *);

/* A bit for each separator worth trying; the bit after them stands for none. */
unsigned separators_to_try(const struct header_search *);

/* Reads the row being tried, and learns whether its separators are spaced. */
struct candidate read_candidate(struct header_search *, size_t separator_index);

/* The one that the next row fits best. A tie ends the tool. */
struct candidate choose_candidate(
    struct header_search *, const struct candidate *, size_t count);

#endif
