/* A progress line on stderr, for long runs on a terminal. */
#ifndef WEIR_OUTPUT_PROGRESS_H
#define WEIR_OUTPUT_PROGRESS_H

#include "csv/parse/source.h"

/*
 * The first two update the line, except in the first second. progress_show
 * needs input of a known size. Any thread may call these, but not during a
 * write to the output.
 */
void progress_show(const struct source *source, size_t bytes_read);
void progress_sorting(void);
void progress_erase(void);

#endif
