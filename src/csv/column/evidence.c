/* The rule for reading an ambiguous cell. */

#include <stdlib.h>

#include "csv/column/evidence.h"
#include "lib/base/memory.h"

void
evidence_start(struct evidence *evidence, enum type type,
    struct dialect dialect, size_t width)
{
	free(evidence->conventions);
	*evidence = (struct evidence){ type, dialect, width,
		allocate(width, sizeof(*evidence->conventions)) };
	for (size_t i = 0; i < LENGTH(evidence->first_rows); i++)
		evidence->first_rows[i] = NONE;
}

enum convention
cell_decimal_mark(struct text cell)
{
	return text_has(cell, '.') || text_has(cell, ',') ?
	    cell_convention(TYPE_NUMBER, cell) :
	    CONVENTION_NONE;
}

void
evidence_add(struct evidence *evidence, size_t field,
    enum convention convention, size_t row)
{
	if (!is_decisive(convention) ||
	    evidence->conventions[field] != CONVENTION_NONE)
		return;
	evidence->conventions[field] = convention;
	evidence->first_rows[convention] =
	    MIN(evidence->first_rows[convention], row);
}

void
evidence_add_row(
    struct evidence *evidence, const struct batch *batch, size_t row)
{
	for (size_t field = 0; field < evidence->width; field++)
		if (evidence->conventions[field] == CONVENTION_NONE)
			evidence_add(evidence, field,
			    cell_decimal_mark(unquoted(
				raw_cell(cursor_on_field(batch, field), row))),
			    batch->first_row + row);
}

enum convention
evidence_agreed(const struct evidence *evidence, size_t rows)
{
	const enum convention one = first_convention(evidence->type),
			      other = other_convention(one);
	const bool shows_one = evidence->first_rows[one] < rows;

	if (shows_one == (evidence->first_rows[other] < rows))
		return CONVENTION_NONE;
	return shows_one ? one : other;
}

enum convention
evidence_reading(const struct evidence *evidence, size_t field,
    struct text cell, size_t rows)
{
	const enum convention agreed = evidence_agreed(evidence, rows);

	if (evidence->conventions[field] != CONVENTION_NONE)
		return evidence->conventions[field];
	if (agreed != CONVENTION_NONE || evidence->type == TYPE_DATE)
		return agreed;
	return default_decimal_mark(evidence->dialect, cell);
}

bool
separator_changes_meaning(
    const struct table *table, struct dialect to, struct text cell)
{
	const size_t stated = table->options->decimal;

	return to.split &&
	    dialect_family(to) != dialect_family(table->dialect) &&
	    cell_decimal_mark(cell) == CONVENTION_AMBIGUOUS &&
	    default_decimal_mark(to, cell) !=
	    (stated != CONVENTION_NONE ?
		    stated :
		    default_decimal_mark(table->dialect, cell));
}
