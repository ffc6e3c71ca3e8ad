/* Opens, buffers and closes the output, and cleans up after a failure. */

#include <sys/ioctl.h>

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "engine/output/output.h"
#include "engine/output/pipe.h"
#include "engine/output/progress.h"
#include "engine/output/replace.h"
#include "engine/output/signals.h"
#include "lib/base/io.h"
#include "lib/base/parallel.h"
#include "lib/base/stages.h"

/* On two cores, a pipeline measured slower with half or twice this size. */
#define BUFFER_SIZE (64 << 10)

#define MAX_WIDTH 10000

static struct {
	pthread_mutex_t lock; /* any thread may fail while another writes */
	int fd;
	struct stat status;
	const char *path;
	bool replacing, piped, broken;      /* `broken`: a write has failed */
	atomic_bool not_csv, bare, started; /* a signal handler reads these */
	size_t len;                         /* of `pending` */
} out = { .lock = PTHREAD_MUTEX_INITIALIZER, .fd = STDOUT_FILENO };

static char pending[BUFFER_SIZE];

static bool
may_end_in_failure_line(void)
{
	return !out.not_csv && (out.started || !out.bare);
}

static bool
write_out(struct text text)
{
	out.started = true;
	return out.piped ? pipe_write(text) : write_all(out.fd, text);
}

/*
 * Runs in die(), and keeps the lock so that no thread writes afterwards.
 * Buffered rows are still written, so that the output does not depend on how
 * the input was cut into blocks.
 */
static void
on_failure(void)
{
	pthread_mutex_lock(&out.lock);
	replace_abandon();
	if (out.replacing || out.broken)
		return;
	signal(SIGPIPE, SIG_IGN);
	if (out.len > 0)
		write_out((struct text){ pending, out.len });
	if (out.piped && may_end_in_failure_line() &&
	    (out.started || messages.failed_upstream != NULL))
		pipe_end_in_failure();
}

static _Noreturn void
fail(const char *doing)
{
	const char *const reason = strerror(errno);
	const char *const folder = replace_refusing_folder();
	const struct shown name = show_within(
	    text_of(out.path != NULL ? out.path : "the output"), 240);

	if (folder != NULL)
		die("cannot %s %s: -o puts a new file in the folder %s: %s",
		    doing, name.text, SHOW_STRING(folder), reason);
	die("cannot %s %s: %s", doing, name.text, reason);
}

void
output_prepare(void)
{
	/*
	 * Fill a closed descriptor so that no file gets its number. The access
	 * mode is the wrong one, so that using the descriptor still fails.
	 */
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 &&
		    open("/dev/null",
			fd == STDIN_FILENO ? O_WRONLY : O_RDONLY) != fd)
			_exit(STATUS_ERROR);
	unblock_signal(SIGPIPE);
	signal(SIGPIPE, SIG_DFL);
	signal(SIGXFSZ, SIG_IGN);
	fstat(out.fd, &out.status);
	messages.on_failure = on_failure;
}

static bool
is_same_file(const struct stat *a, const struct stat *b)
{
	return S_ISREG(a->st_mode) && a->st_dev == b->st_dev &&
	    a->st_ino == b->st_ino;
}

bool
output_is_file(const struct stat *status)
{
	return is_same_file(status, &out.status);
}

/*
 * Returns a descriptor for -o, or -1. If the path names an open descriptor, or
 * the file of stdout or stderr, that descriptor is duplicated: replacing or
 * reopening the file would undo the shell's >>.
 */
static int
open_path(const char *path)
{
	struct stat old, standard;
	const bool exists = stat(path, &old) == 0;
	int fd;

	if (!replace_resolve(path, &fd))
		return -1;
	for (int i = STDOUT_FILENO; exists && fd < 0 && i <= STDERR_FILENO; i++)
		if (fstat(i, &standard) == 0 && is_same_file(&old, &standard))
			fd = i;
	if (fd >= 0)
		return dup(fd);
	if (exists && !S_ISREG(old.st_mode))
		return open(path, O_WRONLY | O_NOCTTY);
	out.replacing = true;
	return replace_begin(exists ? &old : NULL);
}

void
output_open(const char *path)
{
	if (path != NULL && strcmp(path, "-") != 0) {
		out.path = path;
		out.fd = open_path(path);
		if (out.fd < 0 || fstat(out.fd, &out.status) != 0)
			fail("open");
	}
	out.piped =
	    S_ISFIFO(out.status.st_mode) || S_ISSOCK(out.status.st_mode);
	if (out.piped)
		pipe_begin(out.fd, may_end_in_failure_line);
}

/* Called with the lock held. */
static void
send_out(struct text text)
{
	if (text.len == 0)
		return;
	if (S_ISCHR(out.status.st_mode))
		progress_erase();
	if (!write_out(text)) {
		out.broken = true;
		pthread_mutex_unlock(&out.lock);
		fail("write");
	}
}

static void
send_pending(void)
{
	send_out((struct text){ pending, out.len });
	out.len = 0;
}

void
output_write(struct text text)
{
	const bool large = text.len >= BUFFER_SIZE / 4;

	assert(!in_map);
	pthread_mutex_lock(&out.lock);
	if (large || out.len + text.len > BUFFER_SIZE)
		send_pending();
	if (large)
		send_out(text);
	else {
		memcpy(pending + out.len, text.data, text.len);
		out.len += text.len;
	}
	pthread_mutex_unlock(&out.lock);
}

void
output_flush(void)
{
	pthread_mutex_lock(&out.lock);
	send_pending();
	pthread_mutex_unlock(&out.lock);
}

void
output_omit_failure_line(void)
{
	out.not_csv = true;
}

void
output_may_be_bare(bool bare)
{
	out.bare = bare;
}

bool
output_is_terminal(void)
{
	return isatty(out.fd);
}

size_t
output_width(void)
{
	const char *const columns = getenv("COLUMNS");
	size_t width;

	if (columns != NULL && text_to_size(text_of(columns), &width) &&
	    width > 0)
		return MIN(width, MAX_WIDTH);
#ifdef TIOCGWINSZ
	struct winsize size;

	if (ioctl(out.fd, TIOCGWINSZ, &size) == 0)
		return size.ws_col;
#endif
	return 0;
}

_Noreturn void
finish(enum status status)
{
	progress_erase();
	output_flush();
	if (out.piped)
		pipe_end();
	if (out.replacing ? !replace_commit(out.fd) :
			    close(out.fd) != 0 && errno != EINTR)
		fail("write");
	stages_report();
	/* After an early stop, other threads may still be reading. */
	_exit((int)status);
}
