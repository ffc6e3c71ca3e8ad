/*
 * The rule for reading an ambiguous cell, such as 1,234 or 03/04/2025. Its own
 * column decides, if any cell there has only one reading. Otherwise the other
 * columns decide, if they agree. Otherwise a number takes the default for the
 * file's separator.
 *
 * The reader applies this rule to its input. query/check/guard.c also applies
 * it to the output, to learn how the next stage of a pipeline will read that.
 */
#ifndef WEIR_COLUMN_EVIDENCE_H
#define WEIR_COLUMN_EVIDENCE_H

#include "csv/column/convention.h"
#include "csv/read/batch.h"

/* How many rows at the top of a file serve as its sample. */
#define EARLY_ROW_COUNT 200

/* What one file's cells have shown of their decimal marks or date orders. */
struct evidence {
	enum type type; /* TYPE_NUMBER or TYPE_DATE */
	struct dialect dialect;
	size_t width;

	/* By field: the convention of the first cell that had only one. */
	enum convention *conventions;

	/* By convention: the first row in which such a cell had it, or NONE. */
	size_t first_rows[CONVENTION_MDY + 1];
};

/* Empties a zeroed or used struct. */
void evidence_start(
    struct evidence *e, enum type type, struct dialect dialect, size_t width);

/* Notes a cell. If `row` is NONE, the cell counts only for its own field. */
void evidence_add(
    struct evidence *e, size_t field, enum convention convention, size_t row);

/* Notes the decimal marks in a batch's row, one of the file's early rows. */
void evidence_add_row(
    struct evidence *e, const struct batch *batch, size_t row);

/* The only convention that the first `rows` rows show, or CONVENTION_NONE. */
enum convention evidence_agreed(const struct evidence *e, size_t rows);

/*
 * Applies the rule to an ambiguous cell, using other columns only in the first
 * `rows` rows. CONVENTION_NONE means that nothing decides.
 */
enum convention evidence_reading(
    const struct evidence *e, size_t field, struct text cell, size_t rows);

/* A number's cell_convention, or CONVENTION_NONE if it has no . or , in it. */
enum convention cell_decimal_mark(struct text cell);

/* Whether a cell such as 1,234 would be another number in dialect `to`. */
bool separator_changes_meaning(
    const struct table *table, struct dialect to, struct text cell);

#endif
