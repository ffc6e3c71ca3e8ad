/*
 * Writing to a pipe or a socket, whose reader cannot see how the tool ended,
 * and so is told by the failure line. One thread at a time calls these.
 */
#ifndef WEIR_OUTPUT_PIPE_H
#define WEIR_OUTPUT_PIPE_H

#include "lib/base/text.h"

/*
 * From now on a fatal signal ends the row that is being written, and adds the
 * failure line if `wants_line`, which a signal handler must be able to call.
 */
void pipe_begin(int fd, bool (*wants_line)(void));

/* Takes whole rows. Sets errno on failure. */
bool pipe_write(struct text rows);

/* Either of these is the last call; no signal adds anything after it. */
void pipe_end(void);
void pipe_end_in_failure(void);

#endif
