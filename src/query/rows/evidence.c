#include <stdlib.h>

#include "lib/base/memory.h"
#include "query/rows/evidence.h"

void
evidence_start(struct evidence *evidence, struct dialect dialect, size_t width)
{
	free(evidence->ways);
	evidence->ways = allocate(width, sizeof(*evidence->ways));
	evidence->dialect = dialect;
	evidence->width = width;
	evidence->seen = 0;
}

enum way
marked_way(struct text cell)
{
	return text_has(cell, '.') || text_has(cell, ',') ?
	    ways_to_read(TYPE_NUMBER, cell) :
	    WAY_NONE;
}

void
evidence_add(struct evidence *evidence, size_t column, enum way way, bool early)
{
	if (!is_one_way(way) || evidence->ways[column] != WAY_NONE)
		return;
	evidence->ways[column] = way;
	if (early)
		evidence->seen |= 1U << way;
}

void
evidence_add_row(
    struct evidence *evidence, const struct batch *batch, size_t row)
{
	for (size_t place = 0; place < evidence->width; place++)
		if (evidence->ways[place] == WAY_NONE)
			evidence_add(evidence, place,
			    marked_way(unquoted(
				raw_cell(cursor_at_place(batch, place), row))),
			    true);
}

enum way
evidence_reading(const struct evidence *evidence, size_t column, char mark)
{
	if (evidence->ways[column] != WAY_NONE)
		return evidence->ways[column];
	if (evidence->seen == 1U << WAY_POINT)
		return WAY_POINT;
	if (evidence->seen == 1U << WAY_COMMA)
		return WAY_COMMA;
	return usual_way(evidence->dialect, (struct text){ &mark, 1 });
}

bool
separator_changes_meaning(
    const struct table *table, struct dialect to, struct text cell)
{
	const size_t stated = table->options->decimal;

	return to.split &&
	    dialect_family(to) != dialect_family(table->dialect) &&
	    marked_way(cell) == WAY_AMBIGUOUS &&
	    usual_way(to, cell) !=
	    (stated != WAY_NONE ? stated : usual_way(table->dialect, cell));
}
