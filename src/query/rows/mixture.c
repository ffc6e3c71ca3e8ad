#include "query/rows/mixture.h"
#include "csv/column/convention.h"

static bool
breaks(struct precedent *known, enum convention convention, size_t file)
{
	if (!is_decisive(convention))
		return false;
	if (known->convention == CONVENTION_NONE)
		*known = (struct precedent){ convention, file };
	return known->convention != convention && known->file != file;
}

bool
breaks_precedent(struct precedents *known, struct text cell, size_t file)
{
	return breaks(
		   &known->number, cell_convention(TYPE_NUMBER, cell), file) ||
	    breaks(&known->date, cell_convention(TYPE_DATE, cell), file);
}
