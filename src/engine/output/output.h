/*
 * The tool's one output: stdout, or the file that -o names. A regular file is
 * replaced only when the tool finishes. A pipe's reader cannot see the exit
 * status, so a tool that fails ends a pipe with the failure line; see pipe.h.
 *
 * Any thread may write or flush. A failure to open or write ends the tool.
 */
#ifndef WEIR_OUTPUT_OUTPUT_H
#define WEIR_OUTPUT_OUTPUT_H

#include <sys/stat.h>

#include "lib/base/error.h"

/* Call first. Fills any closed descriptor from 0 to 2, and sets up signals. */
void output_prepare(void);

/* Opens `path`, which must last until exit. NULL or "-" means stdout. */
void output_open(const char *path);

/* `text` must be whole lines, so that a failure never leaves half a line. */
void output_write(struct text text);
void output_flush(void);

/* Turns the failure line off, for output that is not CSV. */
void output_omit_failure_line(void);

/*
 * Says whether the output may be a lone figure. If so, no failure line is
 * written before the first output, since a script could take it for the figure.
 */
void output_may_be_bare(bool bare);

bool output_is_terminal(void);

/* True if `status` describes the regular file that is being written. */
bool output_is_file(const struct stat *status);

/* Returns the width from $COLUMNS, else from the terminal, else 0. */
size_t output_width(void);

/* Flushes and closes the output, puts an -o file in place, and exits. */
_Noreturn void finish(enum status status);

#endif
