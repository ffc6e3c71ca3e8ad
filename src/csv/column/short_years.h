/* Whether dates such as 21.04.30 were meant to be read year first. */
#ifndef WEIR_COLUMN_SHORT_YEARS_H
#define WEIR_COLUMN_SHORT_YEARS_H

#include "csv/read/batch.h"

/* For a map that has read this cell as a date. */
void note_short_year(struct batch *, size_t column, struct text cell);

/* For a block's turn. A short file is judged only when it has ended. */
void watch_short_years(struct batch *, size_t first, size_t end);
void end_short_year_watch(void);

#endif
