/* The rule for reading an ambiguous cell. */

#include <stdlib.h>

#include "csv/column/evidence.h"
#include "lib/base/memory.h"

void
evidence_start(
    struct evidence *e, enum type type, struct dialect dialect, size_t width)
{
	free(e->conventions);
	*e = (struct evidence){ type, dialect, width,
		allocate(width, sizeof(*e->conventions)) };
	for (size_t i = 0; i < LENGTH(e->first_rows); i++)
		e->first_rows[i] = NONE;
}

enum convention
cell_decimal_mark(struct text cell)
{
	return text_has(cell, '.') || text_has(cell, ',') ?
	    cell_convention(TYPE_NUMBER, cell) :
	    CONVENTION_NONE;
}

void
evidence_add(
    struct evidence *e, size_t field, enum convention convention, size_t row)
{
	if (!is_decisive(convention) ||
	    e->conventions[field] != CONVENTION_NONE)
		return;
	e->conventions[field] = convention;
	e->first_rows[convention] = MIN(e->first_rows[convention], row);
}

void
evidence_add_row(struct evidence *e, const struct batch *batch, size_t row)
{
	for (size_t field = 0; field < e->width; field++)
		if (e->conventions[field] == CONVENTION_NONE)
			evidence_add(e, field,
			    cell_decimal_mark(unquoted(
				raw_cell(cursor_on_field(batch, field), row))),
			    batch->first_row + row);
}

enum convention
evidence_agreed(const struct evidence *e, size_t rows)
{
	const enum convention one = first_convention(e->type),
			      other = other_convention(one);
	const bool shows_one = e->first_rows[one] < rows;

	if (shows_one == (e->first_rows[other] < rows))
		return CONVENTION_NONE;
	return shows_one ? one : other;
}

enum convention
evidence_reading(
    const struct evidence *e, size_t field, struct text cell, size_t rows)
{
	const enum convention agreed = evidence_agreed(e, rows);

	if (e->conventions[field] != CONVENTION_NONE)
		return e->conventions[field];
	if (agreed != CONVENTION_NONE || e->type == TYPE_DATE)
		return agreed;
	return default_decimal_mark(e->dialect, cell);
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
