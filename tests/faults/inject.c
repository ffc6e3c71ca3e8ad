/*
 * Makes calls misbehave on demand. The Makefile links this into a copy of each
 * tool, with --wrap for every function below whose name starts with __wrap_.
 *
 * WEIR_FAULTS holds faults, separated by spaces, each CALL:WHEN:EFFECT.
 *
 * CALL    one of call_names
 * WHEN    N for the Nth call, N+ for that and all later, N* for every Nth
 * EFFECT  an errno name: the call fails so
 *         a signal name: the process gets it just before the call
 *         short: the call moves a few bytes only
 *         nonblock: the descriptor is made non-blocking
 *         sleep=MILLISECONDS
 *         halve=FILE: FILE is cut to half its size
 *
 * A fault that strikes is named, once, in the file WEIR_FAULT_LOG. Nonblock has
 * struck only when a call would have blocked.
 */

#include <sys/stat.h>

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "lib/base/compiler.h"

#define MAX_FAULTS 8
#define STATUS_MISUSE 99

#define WRAPPED(type, name, ...)         \
	type __real_##name(__VA_ARGS__); \
	type __wrap_##name(__VA_ARGS__)

WRAPPED(ssize_t, read, int, void *, size_t);
WRAPPED(ssize_t, pread, int, void *, size_t, off_t);
WRAPPED(ssize_t, write, int, const void *, size_t);
WRAPPED(void *, malloc, size_t);
WRAPPED(void *, calloc, size_t, size_t);
WRAPPED(void *, realloc, void *, size_t);
WRAPPED(int, pthread_create, pthread_t *, const pthread_attr_t *,
    void *(*)(void *), void *);
WRAPPED(int, open, const char *, int, ...);
WRAPPED(int, fsync, int);
WRAPPED(int, close, int);
WRAPPED(int, rename, const char *, const char *);

enum call {
	CALL_READ,
	CALL_WRITE,   /* to the output */
	CALL_MESSAGE, /* a write to stderr */
	CALL_SPILL,   /* a write to a file that has no name */
	CALL_UNSPILL, /* pread */
	CALL_ALLOC,
	CALL_THREAD,
	CALL_TMPFILE, /* open of a folder for writing, which is O_TMPFILE */
	CALL_FSYNC,
	CALL_CLOSE, /* of a descriptor that is open for writing */
	CALL_RENAME
};

static const char *const call_names[] = { "read", "write", "message", "spill",
	"unspill", "alloc", "thread", "tmpfile", "fsync", "close", "rename" };

enum kind {
	KIND_ERRNO,
	KIND_SIGNAL,
	KIND_SHORT,
	KIND_NONBLOCK,
	KIND_SLEEP,
	KIND_HALVE
};

static const struct effect {
	const char *name;
	enum kind kind;
	int number;
} effects[] = {
	{ "EAGAIN", KIND_ERRNO, EAGAIN },
	{ "EINTR", KIND_ERRNO, EINTR },
	{ "EIO", KIND_ERRNO, EIO },
	{ "ENOMEM", KIND_ERRNO, ENOMEM },
	{ "ENOSPC", KIND_ERRNO, ENOSPC },
	{ "EOPNOTSUPP", KIND_ERRNO, EOPNOTSUPP },
	{ "SIGHUP", KIND_SIGNAL, SIGHUP },
	{ "SIGINT", KIND_SIGNAL, SIGINT },
	{ "SIGKILL", KIND_SIGNAL, SIGKILL },
	{ "SIGTERM", KIND_SIGNAL, SIGTERM },
	{ "short", KIND_SHORT },
	{ "nonblock", KIND_NONBLOCK },
	{ "sleep", KIND_SLEEP },
	{ "halve", KIND_HALVE },
};

/* Relaxed atomics order nothing, and so hide no race from ThreadSanitizer. */
static struct fault {
	char text[128];
	const char *argument;
	const struct effect *effect;
	enum call call;
	unsigned long nth;
	char repeat;
	atomic_ulong calls;
	atomic_flag logged;
} faults[MAX_FAULTS];

static size_t fault_count;
static int log_fd = -1;

/* Takes `word` from the text if it is followed by one of `ends`, or ends it. */
static bool
take(char **text, const char *word, const char *ends)
{
	const size_t len = strlen(word);

	if (strncmp(*text, word, len) != 0 ||
	    strchr(ends, (*text)[len]) == NULL)
		return false;
	*text += len + ((*text)[len] != '\0');
	return true;
}

static bool
parse_fault(struct fault *fault)
{
	char *rest = fault->text;

	while (!take(&rest, call_names[fault->call], ":"))
		if (++fault->call == LENGTH(call_names))
			return false;
	fault->nth = strtoul(rest, &rest, 10);
	if (*rest == '+' || *rest == '*')
		fault->repeat = *rest++;
	if (fault->nth == 0 || *rest++ != ':')
		return false;
	for (size_t i = 0; i < LENGTH(effects); i++)
		if (take(&rest, effects[i].name, "=")) {
			fault->effect = &effects[i];
			fault->argument = rest;
			return true;
		}
	return false;
}

__attribute__((constructor)) static void
read_faults(void)
{
	const char *const log = getenv("WEIR_FAULT_LOG");
	const char *list = getenv("WEIR_FAULTS");
	int len;

	/* A suite that runs in the background inherits it ignored. */
	signal(SIGINT, SIG_DFL);
	while (list != NULL && fault_count < MAX_FAULTS &&
	    sscanf(list, "%127s%n", faults[fault_count].text, &len) == 1) {
		if (!parse_fault(&faults[fault_count])) {
			fprintf(stderr, "bad fault: %s\n", list);
			_exit(STATUS_MISUSE);
		}
		fault_count++;
		list += len;
	}
	if (log != NULL) {
		/* Out of the way, since a test may have closed 0, 1 or 2. */
		const int fd =
		    __real_open(log, O_WRONLY | O_CREAT | O_APPEND, 0666);

		log_fd = fcntl(fd, F_DUPFD, 10);
		__real_close(fd);
	}
}

static void
log_fault(struct fault *fault)
{
	char line[sizeof(fault->text) + 1];

	if (log_fd < 0 ||
	    atomic_flag_test_and_set_explicit(
		&fault->logged, memory_order_relaxed))
		return;
	snprintf(line, sizeof(line), "%s\n", fault->text);
	if (__real_write(log_fd, line, strlen(line)) < 0)
		_exit(STATUS_MISUSE);
}

static void
sleep_for(long milliseconds)
{
	const struct timespec span = { milliseconds / 1000,
		milliseconds % 1000 * 1000000 };

	nanosleep(&span, NULL);
}

static void
halve(const char *path)
{
	struct stat status;

	if (stat(path, &status) != 0 || truncate(path, status.st_size / 2) != 0)
		_exit(STATUS_MISUSE);
}

/* Applies the faults that are due. If the call is to fail, sets errno. */
static bool
fails(enum call call, int fd, size_t *size)
{
	for (size_t i = 0; i < fault_count; i++) {
		struct fault *const fault = &faults[i];

		if (fault->call != call)
			continue;
		const unsigned long n = 1 +
		    atomic_fetch_add_explicit(
			&fault->calls, 1, memory_order_relaxed);

		if (n != fault->nth &&
		    !(fault->repeat == '+' && n > fault->nth) &&
		    !(fault->repeat == '*' && n % fault->nth == 0))
			continue;
		if (fault->effect->kind != KIND_NONBLOCK)
			log_fault(fault);
		switch (fault->effect->kind) {
		case KIND_ERRNO:
			errno = fault->effect->number;
			return true;
		case KIND_SIGNAL:
			kill(getpid(), fault->effect->number);
			break;
		case KIND_SHORT:
			if (size != NULL)
				*size = MIN(*size, 1 + n * 7 % 101);
			break;
		case KIND_NONBLOCK:
			fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK);
			break;
		case KIND_SLEEP:
			sleep_for(strtol(fault->argument, NULL, 10));
			break;
		case KIND_HALVE:
			halve(fault->argument);
			break;
		}
	}
	return false;
}

static ssize_t
watch_blocking(enum call call, ssize_t result)
{
	const int error = errno;

	for (size_t i = 0; result < 0 && error == EAGAIN && i < fault_count;
	     i++)
		if (faults[i].call == call &&
		    faults[i].effect->kind == KIND_NONBLOCK)
			log_fault(&faults[i]);
	errno = error;
	return result;
}

ssize_t
__wrap_read(int fd, void *into, size_t size)
{
	if (fails(CALL_READ, fd, &size))
		return -1;
	return watch_blocking(CALL_READ, __real_read(fd, into, size));
}

ssize_t
__wrap_pread(int fd, void *into, size_t size, off_t offset)
{
	struct stat status;
	const bool spilled = fstat(fd, &status) == 0 && status.st_nlink == 0;

	if (fails(spilled ? CALL_UNSPILL : CALL_READ, fd, &size))
		return -1;
	return __real_pread(fd, into, size, offset);
}

static enum call
kind_of_write(int fd)
{
	struct stat status;

	if (fd <= STDERR_FILENO)
		return fd == STDERR_FILENO ? CALL_MESSAGE : CALL_WRITE;
	return fstat(fd, &status) == 0 && status.st_nlink == 0 ? CALL_SPILL :
								 CALL_WRITE;
}

ssize_t
__wrap_write(int fd, const void *from, size_t size)
{
	const enum call call = kind_of_write(fd);

	if (fails(call, fd, &size))
		return -1;
	return watch_blocking(call, __real_write(fd, from, size));
}

void *
__wrap_malloc(size_t size)
{
	return fails(CALL_ALLOC, -1, NULL) ? NULL : __real_malloc(size);
}

void *
__wrap_calloc(size_t count, size_t size)
{
	return fails(CALL_ALLOC, -1, NULL) ? NULL : __real_calloc(count, size);
}

void *
__wrap_realloc(void *memory, size_t size)
{
	return fails(CALL_ALLOC, -1, NULL) ? NULL :
					     __real_realloc(memory, size);
}

int
__wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
    void *(*start)(void *), void *argument)
{
	if (fails(CALL_THREAD, -1, NULL))
		return errno;
	return __real_pthread_create(thread, attributes, start, argument);
}

int
__wrap_open(const char *path, int flags, ...)
{
	const bool nameless =
	    (flags & O_DIRECTORY) != 0 && (flags & O_ACCMODE) != O_RDONLY;
	mode_t mode = 0;
	va_list args;

	va_start(args, flags);
	if (nameless || (flags & O_CREAT) != 0)
		mode = va_arg(args, mode_t);
	va_end(args);
	if (nameless && fails(CALL_TMPFILE, -1, NULL))
		return -1;
	return __real_open(path, flags, mode);
}

int
__wrap_fsync(int fd)
{
	return fails(CALL_FSYNC, fd, NULL) ? -1 : __real_fsync(fd);
}

int
__wrap_close(int fd)
{
	if ((fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY &&
	    fails(CALL_CLOSE, fd, NULL))
		return -1;
	return __real_close(fd);
}

int
__wrap_rename(const char *from, const char *to)
{
	return fails(CALL_RENAME, -1, NULL) ? -1 : __real_rename(from, to);
}
