#include <stdlib.h>

#include "base/memory.h"
#include "project/evidence.h"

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
