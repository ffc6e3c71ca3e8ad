/* A row filter copies cells as they are, so its files had better agree. */
#ifndef WEIR_ROWS_MIXTURE_H
#define WEIR_ROWS_MIXTURE_H

#include "csv/read/batch.h"

/* A column's first number and first date that could be read only one way. */
struct precedents {
	struct precedent {
		enum convention convention;
		size_t file;
	} number, date;
};

/* Whether the cell goes against an earlier file's convention. */
bool breaks_precedent(struct precedents *, struct text cell, size_t file);

#endif
