/* A bad row at its turn: the tool ends, or under --skip-bad leaves it out. */
#ifndef WEIR_ENGINE_BAD_ROW_H
#define WEIR_ENGINE_BAD_ROW_H

#include "csv/read/row_iterator.h"

/* For the batch's trouble. */
void reject_cell(struct batch *, struct block_chain);

/* For the row in the table's parser, which ends at that offset in the block. */
void reject_row(
    const struct table *, size_t rows_above, struct block_chain, size_t end);

/* The likely cause of a bad row, told from it and the few rows below. */

struct bad_row {
	const struct table *table;
	const struct row *row;
	size_t rows_above, last_line;
	struct block_chain blocks;
	size_t end; /* in the block */

	size_t field; /* of the cell at fault, or NONE */
	bool wants_number, wants_date;
	const char *remedy; /* if a tool has its own */
};

/* Whether it is the header of another table. On a live pipe it may wait. */
bool starts_another_table(const struct bad_row *);

/* Appends --until=TEXT, for the shell, to end the table before the row. */
void add_until_option(struct buffer *, const struct row *);

/* Appends what to do about it. */
void add_advice(struct buffer *, const struct bad_row *);

#endif
