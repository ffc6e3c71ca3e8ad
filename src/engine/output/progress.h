/* A line on a terminal's stderr that says how far a long run has come. */
#ifndef WEIR_OUTPUT_PROGRESS_H
#define WEIR_OUTPUT_PROGRESS_H

#include "csv/parse/source.h"

/* Shows nothing in the first second, nor for input of unknown size. */
void progress_show(const struct source *, size_t bytes_read);
void progress_erase(void);

#endif
