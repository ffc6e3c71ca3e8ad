/* What the row filters share. */
#ifndef WEIR_RUN_ROWS_H
#define WEIR_RUN_ROWS_H

#include "cell/writer.h"
#include "run/tool.h"

/* Writes a header row, unless the input had none. */
void write_header(
    const struct writer *, const struct text *names, size_t count);

/* Warns, once, if a new separator would change what a live cell means. */
INLINE bool
mind_marks(const struct writer *writer, struct batch *batch)
{
	return check_marks(
	    writer, batch, NULL, batch->table->header.count, TROUBLE_WARNING);
}

#endif
