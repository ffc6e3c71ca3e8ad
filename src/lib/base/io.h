/* Reads and writes that outlast signals, short counts and O_NONBLOCK. */
#ifndef WEIR_BASE_IO_H
#define WEIR_BASE_IO_H

#include <sys/types.h>

#include "lib/base/text.h"

/* On failure these leave the reason in errno. */
ssize_t read_some(int fd, char *into, size_t max);
bool read_all_at(int fd, char *into, size_t len, off_t offset);
bool write_all(int fd, struct text);

bool readable_within(int fd, int milliseconds);

/*
 * A wide pipe carries several times what the default does. It stops short of
 * the widest by a reserve, for the last words of a tool that cannot wait.
 * Both do nothing where the system refuses.
 */
#define PIPE_RESERVE (512 << 10)

/* Wide pipes count against the user's quota, so widen only after this much. */
#define WIDEN_AFTER (2 << 20)

void widen_pipe(int fd);
void open_pipe_reserve(int fd); /* a signal handler may call it */

#endif
