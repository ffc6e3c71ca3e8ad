/* Reads and writes that survive signals, short counts and O_NONBLOCK. */
#ifndef WEIR_BASE_IO_H
#define WEIR_BASE_IO_H

#include <sys/types.h>

#include "lib/base/text.h"

/*
 * read_some returns what read(2) does. The other two return false unless they
 * transfer every byte. A failure sets errno, to EIO for a file that is too
 * short.
 */
ssize_t read_some(int fd, char *into, size_t max);
bool read_all_at(int fd, char *into, size_t len, off_t offset);
bool write_all(int fd, struct text text);

/* Returns false if the time passes with no input, end of file or error. */
bool readable_within(int fd, int milliseconds);

/*
 * widen_pipe enlarges a pipe's buffer, for several times the default
 * throughput. It stops PIPE_RESERVE bytes short of the limit. A tool that is
 * being killed cannot wait for its reader, so it calls open_pipe_reserve to
 * make room for its last output. Both do nothing if the system refuses.
 */
#define PIPE_RESERVE (512 << 10)

/* Wide pipes count against the user's quota, so wait for this many bytes. */
#define WIDEN_AFTER (2 << 20)

void widen_pipe(int fd);
void open_pipe_reserve(int fd); /* a signal handler may call it */

#endif
