/* Retry loops around read and write, and pipe sizes. */

#define _GNU_SOURCE /* F_SETPIPE_SZ */

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "lib/base/io.h"

#define WIDEST_PIPE (1 << 20) /* what Linux allows by default */

/* Returns true if a failed call should be retried. On EAGAIN, waits first. */
static bool
may_retry(int fd, short event)
{
	struct pollfd waiting = { .fd = fd, .events = event };

	if (errno == EAGAIN)
		return poll(&waiting, 1, -1) >= 0 || errno == EINTR;
	return errno == EINTR;
}

ssize_t
read_some(int fd, char *into, size_t max)
{
	ssize_t got;

	do
		got = read(fd, into, max);
	while (got < 0 && may_retry(fd, POLLIN));
	return got;
}

bool
read_all_at(int fd, char *into, size_t len, off_t offset)
{
	while (len > 0) {
		const ssize_t got = pread(fd, into, len, offset);

		if (got > 0) {
			into += got;
			offset += got;
			len -= (size_t)got;
		} else if (got == 0) {
			errno = EIO;
			return false;
		} else if (errno != EINTR)
			return false;
	}
	return true;
}

bool
write_all(int fd, struct text text)
{
	while (text.len > 0) {
		const ssize_t put = write(fd, text.data, text.len);

		if (put >= 0)
			text = text_after(text, (size_t)put);
		else if (!may_retry(fd, POLLOUT))
			return false;
	}
	return true;
}

bool
readable_within(int fd, int milliseconds)
{
	struct pollfd waiting = { .fd = fd, .events = POLLIN };

	return poll(&waiting, 1, milliseconds) != 0;
}

static void
grow_pipe(int fd, int size)
{
#ifdef F_SETPIPE_SZ
	if (fcntl(fd, F_GETPIPE_SZ) < size)
		fcntl(fd, F_SETPIPE_SZ, size);
#else
	(void)fd;
	(void)size;
#endif
}

void
widen_pipe(int fd)
{
	grow_pipe(fd, WIDEST_PIPE - PIPE_RESERVE);
}

void
open_pipe_reserve(int fd)
{
	grow_pipe(fd, WIDEST_PIPE);
}
