#include <sys/ioctl.h>

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/io.h"
#include "output/output.h"
#include "output/progress.h"
#include "output/replace.h"
#include "table/parser.h"

/* On two cores, a pipeline measured slower with half this, and with twice. */
#define BUFFER_SIZE (64 << 10)

#define WIDEST 10000

static struct {
	pthread_mutex_t lock; /* any thread may fail while another writes */
	int fd;
	struct stat status;
	const char *path;
	bool replacing, for_eyes, bare, started, broken;
	size_t len;
} out = { .lock = PTHREAD_MUTEX_INITIALIZER, .fd = STDOUT_FILENO };

static char pending[BUFFER_SIZE];

static bool
is_pipe(void)
{
	return S_ISFIFO(out.status.st_mode) || S_ISSOCK(out.status.st_mode);
}

/* What came before the failure still goes out, whatever the size of the reads.
 */
static void
on_failure(void)
{
	char line[128];

	pthread_mutex_lock(&out.lock);
	replace_abandon();
	if (out.replacing || out.broken)
		return;
	signal(SIGPIPE, SIG_IGN);
	write_all(out.fd, (struct text){ pending, out.len });
	snprintf(line, sizeof(line),
	    "\"" FAILURE_OPENING "%s" FAILURE_CLOSING "\n",
	    messages.culprit != NULL ? messages.culprit : messages.tool);
	if (is_pipe() && !out.for_eyes &&
	    (out.started || out.len > 0 ||
		(messages.culprit != NULL && !out.bare)))
		write_all(out.fd, text_of(line));
}

static _Noreturn void
fail(const char *doing)
{
	die("cannot %s %s: %s", doing,
	    out.path != NULL ? SHOW_STRING(out.path) : "the output",
	    strerror(errno));
}

void
output_prepare(void)
{
	sigset_t pipe_signal;

	/* Opened the wrong way round, so that using one still fails. */
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 &&
		    open("/dev/null",
			fd == STDIN_FILENO ? O_WRONLY : O_RDONLY) != fd)
			_exit(STATUS_ERROR);
	sigemptyset(&pipe_signal);
	sigaddset(&pipe_signal, SIGPIPE);
	sigprocmask(SIG_UNBLOCK, &pipe_signal, NULL);
	signal(SIGPIPE, SIG_DFL);
	signal(SIGXFSZ, SIG_IGN);
	fstat(out.fd, &out.status);
	messages.on_failure = on_failure;
}

bool
output_is_file(const struct stat *status)
{
	return S_ISREG(status->st_mode) &&
	    status->st_dev == out.status.st_dev &&
	    status->st_ino == out.status.st_ino;
}

void
output_redirect(const char *path)
{
	struct stat old;
	const bool exists = stat(path, &old) == 0;

	/* Replacing /dev/stdout's file would undo the shell's >>. */
	if (strcmp(path, "-") == 0 || (exists && output_is_file(&old)))
		return;
	out.path = path;
	out.replacing = !exists || S_ISREG(old.st_mode);
	out.fd = out.replacing ? replace_begin(path, exists ? &old : NULL) :
				 open(path, O_WRONLY | O_NOCTTY);
	if (out.fd < 0 || fstat(out.fd, &out.status) != 0)
		fail("open");
}

/* Called with the lock held. */
static void
send_out(struct text text)
{
	if (text.len == 0)
		return;
	if (S_ISCHR(out.status.st_mode))
		progress_erase();
	if (is_pipe() && text.len > 16 << 10) {
		static bool widened;

		if (!widened)
			widen_pipe(out.fd);
		widened = true;
	}
	out.started = true;
	if (!write_all(out.fd, text)) {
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
output_is_for_eyes(void)
{
	out.for_eyes = true;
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
		return MIN(width, WIDEST);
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
	if (out.replacing ? !replace_commit(out.fd) :
			    close(out.fd) != 0 && errno != EINTR)
		fail("write");
	/* After an early stop, other threads may still be reading. */
	_exit((int)status);
}
