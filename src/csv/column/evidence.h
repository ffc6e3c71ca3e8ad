/*
 * The rule for reading an ambiguous cell, such as 1,234 or 03/04/2025. Its own
 * column decides, if any cell there can be read only one way. Otherwise the
 * other columns decide, if they agree. Otherwise a number goes by the
 * separator.
 *
 * The reader applies this rule to its input. The guard applies it to the output
 * too, to learn how the next stage of a pipeline will read that.
 */
#ifndef WEIR_COLUMN_EVIDENCE_H
#define WEIR_COLUMN_EVIDENCE_H

#include "csv/column/convention.h"
#include "csv/read/batch.h"

/*
 * This many rows at the top of a file are its sample, wherever one is needed.
 */
#define EARLY_ROW_COUNT 200

/*
 * What the cells of one file have shown of their decimal marks or date orders.
 */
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
void evidence_start(struct evidence *evidence, enum type type,
    struct dialect dialect, size_t width);

/*
 * Notes a cell. With a `row` of NONE, the cell counts only for its own field.
 */
void evidence_add(struct evidence *evidence, size_t field,
    enum convention convention, size_t row);

/* Notes the decimal marks in one of the batch's rows, which must be early. */
void evidence_add_row(
    struct evidence *evidence, const struct batch *batch, size_t row);

/* The only convention that the first `rows` rows show, or CONVENTION_NONE. */
enum convention evidence_agreed(const struct evidence *evidence, size_t rows);

/*
 * Applies the rule to an ambiguous cell, heeding other columns only in the
 * first `rows` rows. CONVENTION_NONE means that nothing decides.
 */
enum convention evidence_reading(const struct evidence *evidence, size_t field,
    struct text cell, size_t rows);

/*
 * As cell_convention for a number, but CONVENTION_NONE without a point or
 * comma.
 */
enum convention cell_decimal_mark(struct text cell);

/*
 * Whether a cell such as 1,234 would mean another number in the dialect `to`.
 */
bool separator_changes_meaning(
    const struct table *table, struct dialect to, struct text cell);

#endif
