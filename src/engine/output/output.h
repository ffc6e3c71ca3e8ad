/* The tool's one output, and how the tool ends with it. */
#ifndef WEIR_OUTPUT_OUTPUT_H
#define WEIR_OUTPUT_OUTPUT_H

#include <sys/stat.h>

#include "lib/base/error.h"

/* The first thing a tool does: guards descriptors 0 to 2, and sets signals. */
void output_prepare(void);

/* Starts the tool's results, in that file, or on stdout for NULL. */
void output_open(const char *path);

/* Takes whole lines, so that a failure never leaves half of one. */
void output_write(struct text);
void output_flush(void);

/* For output that is not CSV, and so must not end in the failure line. */
void output_is_for_eyes(void);

/* A script may capture a lone figure, so no failure line takes its place. */
void output_may_be_bare(bool);

bool output_is_terminal(void);
bool output_is_file(const struct stat *);

/* From COLUMNS, else from the terminal; 0 if there is neither. */
size_t output_width(void);

/* Completes the output, and exits. */
_Noreturn void finish(enum status);

#endif
