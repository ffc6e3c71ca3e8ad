/* The search for a header, and the part of it that tries separators. */
#ifndef WEIR_DIALECT_SEPARATOR_H
#define WEIR_DIALECT_SEPARATOR_H

#include "csv/dialect/detect.h"

#define MOST_SEPARATORS (sizeof(USUAL_SEPARATORS) - 1)

struct search {
	struct file_layout *layout;
	struct header *header;
	struct demand demand;
	struct source *source;
	const struct table_options *options;
	struct opening opening;
	char separators[MOST_SEPARATORS + 1];
	bool separator_given;
	struct parser parser, names;
	struct place place; /* of the row being tried */

	/* The fullest row above, under each separator and then under none. */
	size_t most_filled[MOST_SEPARATORS + 1];

	/* Why the first of the widest rows was no header. */
	char complaint[MESSAGE_SIZE];
	size_t complaint_line, complaint_width;
};

/* The row being tried, under one separator. */
struct candidate {
	struct dialect dialect;
	struct place after;
	size_t width;
};

void start_reading(struct search *, struct dialect);

/* Under all the separators at once, to see which it holds. */
bool read_any_row(struct search *, struct place *);

/* A bit for each separator worth trying; the bit after them stands for none. */
unsigned separators_to_try(const struct search *);

/* Reads the row being tried, and learns whether its separators are spaced. */
struct candidate read_candidate(struct search *, size_t separator_index);

/* The one that the next row fits best. A tie ends the tool. */
struct candidate choose_candidate(
    struct search *, const struct candidate *, size_t count);

#endif
