/* Atomic file replacement, for -o. */

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "engine/output/replace.h"
#include "engine/output/signals.h"
#include "lib/base/text.h"

#define MAX_LINKS 40
#define MAX_TRIES 100

static char target[PATH_MAX], temporary[PATH_MAX];
static bool folder_refused;

void
replace_abandon(void)
{
	if (temporary[0] != '\0')
		unlink(temporary);
}

static void
on_signal(int number)
{
	replace_abandon();
	die_of_signal(number);
}

/*
 * Replaces the last component of `path` with `name`, or the whole path if
 * `name` is absolute. Returns false if the result exceeds PATH_MAX.
 */
static bool
set_sibling(char *path, const char *name)
{
	const char *const slash = strrchr(path, '/');
	const size_t kept =
	    slash == NULL || name[0] == '/' ? 0 : (size_t)(slash - path) + 1;

	errno = ENAMETOOLONG;
	return (size_t)snprintf(path + kept, PATH_MAX - kept, "%s", name) <
	    PATH_MAX - kept;
}

/* Whether the path is in /dev/fd, or in a folder of /proc that is like it. */
static bool
is_among_descriptors(const char *path)
{
	char folder[PATH_MAX], real[PATH_MAX];

	snprintf(folder, sizeof(folder), "%s", path);
	return set_sibling(folder, ".") && realpath(folder, real) != NULL &&
	    (strcmp(real, "/dev/fd") == 0 ||
		text_starts(text_of(real), "/proc/"));
}

/* Returns the writable descriptor named by a path like /dev/fd/3, or -1. */
static int
named_descriptor(const char *path)
{
	const char *const slash = strrchr(path, '/');
	struct stat named, opened;
	size_t number;

	if (slash == NULL || !text_to_size(text_of(slash + 1), &number) ||
	    number > INT_MAX || !is_among_descriptors(path))
		return -1;
	const int fd = (int)number;

	return stat(path, &named) == 0 && fstat(fd, &opened) == 0 &&
		named.st_dev == opened.st_dev &&
		named.st_ino == opened.st_ino &&
		(fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY ?
	    fd :
	    -1;
}

/* Unlike realpath, this follows a link to a file that is yet to be made. */
bool
replace_resolve(const char *path, int *fd)
{
	char link[PATH_MAX];

	assert(target[0] == '\0');
	if (!set_sibling(target, path))
		return false;
	for (int i = 0; i < MAX_LINKS; i++) {
		const ssize_t len = readlink(target, link, sizeof(link) - 1);

		*fd = named_descriptor(target);
		if (*fd >= 0 || len < 0)
			return true;
		link[len] = '\0';
		if (!set_sibling(target, link))
			return false;
	}
	errno = ELOOP;
	return false;
}

static void
note_refusing_folder(void)
{
	folder_refused = errno == EACCES || errno == EPERM || errno == EROFS;
}

/* Unlike mkstemp, this lets the umask or the folder's ACL shape the mode. */
static int
create_beside(char *path, mode_t mode)
{
	int fd = -1;

	for (int i = 0; i < MAX_TRIES; i++) {
		struct timespec now;
		char name[64];

		clock_gettime(CLOCK_REALTIME, &now);
		snprintf(name, sizeof(name), ".weir.%lx.%lx",
		    (unsigned long)getpid(), (unsigned long)(now.tv_nsec + i));
		if (!set_sibling(path, name))
			break;
		fd = open(path, O_WRONLY | O_CREAT | O_EXCL, mode);
		if (fd >= 0 || errno != EEXIST)
			break;
	}
	return fd;
}

/* Blocks signals until `temporary` holds the name that on_signal removes. */
static int
make_temporary(mode_t mode)
{
	sigset_t all, before;

	sigfillset(&all);
	pthread_sigmask(SIG_BLOCK, &all, &before);
	catch_fatal_signals(on_signal);
	memcpy(temporary, target, sizeof(temporary));
	const int fd = create_beside(temporary, mode);

	if (fd < 0) {
		temporary[0] = '\0';
		note_refusing_folder();
	}
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return fd;
}

int
replace_begin(const struct stat *old)
{
	if (old != NULL && access(target, W_OK) != 0)
		return -1;
	const int fd = make_temporary(old != NULL ? 0600 : 0666);

	if (fd >= 0 && old != NULL)
		copy_access(fd, target, old);
	return fd;
}

bool
replace_commit(int fd)
{
	if ((fsync(fd) != 0 && errno != EINVAL) || close(fd) != 0)
		return false;
	if (rename(temporary, target) == 0)
		return true;
	note_refusing_folder();
	return false;
}

const char *
replace_refusing_folder(void)
{
	return folder_refused ? dirname(target) : NULL;
}
