#include "query/rows/mixture.h"
#include "csv/column/convention.h"

static bool
breaks(struct precedent *known, enum way way, size_t file)
{
	if (!is_one_way(way))
		return false;
	if (known->way == WAY_NONE)
		*known = (struct precedent){ way, file };
	return known->way != way && known->file != file;
}

bool
breaks_precedent(struct precedents *known, struct text cell, size_t file)
{
	return breaks(&known->number, ways_to_read(TYPE_NUMBER, cell), file) ||
	    breaks(&known->date, ways_to_read(TYPE_DATE, cell), file);
}
