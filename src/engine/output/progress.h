/* A progress line on stderr, for long runs on a terminal. */
#ifndef WEIR_OUTPUT_PROGRESS_H
#define WEIR_OUTPUT_PROGRESS_H

#include "csv/parse/source.h"

/*
 * Updates the line, except in the first second or for input of unknown size.
 * Only one thread at a time may call progress_show; any thread may erase.
 */
void progress_show(const struct source *source, size_t bytes_read);
void progress_erase(void);

#endif
