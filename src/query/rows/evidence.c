#include <stdlib.h>

#include "lib/base/memory.h"
#include "query/rows/evidence.h"

void
evidence_start(struct evidence *evidence, struct dialect dialect, size_t width)
{
	free(evidence->conventions);
	evidence->conventions = allocate(width, sizeof(*evidence->conventions));
	evidence->dialect = dialect;
	evidence->width = width;
	evidence->seen = 0;
}

enum convention
cell_decimal_mark(struct text cell)
{
	return text_has(cell, '.') || text_has(cell, ',') ?
	    cell_convention(TYPE_NUMBER, cell) :
	    CONVENTION_NONE;
}

void
evidence_add(struct evidence *evidence, size_t column,
    enum convention convention, bool early)
{
	if (!is_decisive(convention) ||
	    evidence->conventions[column] != CONVENTION_NONE)
		return;
	evidence->conventions[column] = convention;
	if (early)
		evidence->seen |= 1U << convention;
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
			    true);
}

enum convention
evidence_reading(const struct evidence *evidence, size_t column, char mark)
{
	if (evidence->conventions[column] != CONVENTION_NONE)
		return evidence->conventions[column];
	if (evidence->seen == 1U << CONVENTION_POINT)
		return CONVENTION_POINT;
	if (evidence->seen == 1U << CONVENTION_COMMA)
		return CONVENTION_COMMA;
	return default_decimal_mark(
	    evidence->dialect, (struct text){ &mark, 1 });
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
