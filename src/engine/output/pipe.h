/*
 * Writes to a pipe or socket. The reader cannot see how the tool ended, so a
 * failed tool adds the failure line, whose unclosed quote makes it invalid CSV:
 *
 *   "weir: incomplete output, csvfilter failed
 *
 * Only one thread at a time may call these functions.
 */
#ifndef WEIR_OUTPUT_PIPE_H
#define WEIR_OUTPUT_PIPE_H

#include "lib/base/text.h"

/*
 * Catches fatal signals. If wants_line() is true, a signal lets the current row
 * finish and adds the failure line. wants_line must be async-signal-safe.
 */
void pipe_begin(int fd, bool (*wants_line)(void));

/* Writes whole rows. On failure, returns false and sets errno. */
bool pipe_write(struct text rows);

/*
 * Both functions end the output; the second adds the failure line. No write may
 * follow, and no signal adds anything afterwards.
 */
void pipe_end(void);
void pipe_end_in_failure(void);

#endif
