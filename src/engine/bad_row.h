/* Reporting bad rows. Only the commit may call these functions. */
#ifndef WEIR_ENGINE_BAD_ROW_H
#define WEIR_ENGINE_BAD_ROW_H

#include "csv/read/row_iterator.h"

/*
 * Both functions end the tool with a message and advice. Under --skip-bad they
 * normally count the row and return, and the caller leaves the row out.
 *
 * reject_cell is for the row of batch->error. reject_row is for the malformed
 * row in table->parser, which ends at offset `end` in the block.
 */
void reject_cell(struct batch *batch, struct block_chain blocks);
void reject_row(const struct table *table, size_t rows_above,
    struct block_chain blocks, size_t end);

/* What advice.c needs to guess the cause, from the row and a few below it. */
struct bad_row {
	const struct table *table;
	const struct row *row;
	size_t rows_above, last_line;
	struct block_chain blocks;
	size_t end; /* the offset in the block just past the row */

	size_t field;                  /* of the cell at fault, or NONE */
	bool wants_number, wants_date; /* what that cell should have been */
	const char *remedy; /* replaces the usual advice, unless NULL */
};

/* Whether the row looks like another table's header. May wait on a pipe. */
bool starts_another_table(const struct bad_row *bad);

/* Appends an --until option, shell-quoted, that ends the table before `row`. */
void add_until_option(struct buffer *out, const struct row *row);

/* Appends what the user can do about the row. */
void add_advice(struct buffer *out, const struct bad_row *bad);

#endif
