#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/compiler.h"
#include "output/replace.h"

#define MOST_LINKS 40

static const int fatal_signals[] = { SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGALRM,
	SIGTERM, SIGXCPU };

static char target[PATH_MAX], temporary[PATH_MAX];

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
	signal(number, SIG_DFL);
	raise(number);
}

/* Puts `name` in place of the last part of a path, or of all if it is absolute.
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

/* Unlike realpath, this follows a link to a file that is yet to be made. */
static bool
resolve(const char *path)
{
	char link[PATH_MAX];

	if (!set_sibling(target, path))
		return false;
	for (int i = 0; i < MOST_LINKS; i++) {
		const ssize_t len = readlink(target, link, sizeof(link) - 1);

		if (len < 0)
			return true;
		link[len] = '\0';
		if (!set_sibling(target, link))
			return false;
	}
	errno = ELOOP;
	return false;
}

/* Signals wait until their handler can know the file's name. */
static int
make_temporary(void)
{
	char name[PATH_MAX];
	sigset_t all, before;

	memcpy(name, target, sizeof(name));
	if (!set_sibling(name, ".weir.XXXXXX"))
		return -1;
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	for (size_t i = 0; i < LENGTH(fatal_signals); i++) {
		const struct sigaction action = { .sa_handler = on_signal };
		struct sigaction old;

		if (sigaction(fatal_signals[i], NULL, &old) == 0 &&
		    old.sa_handler != SIG_IGN)
			sigaction(fatal_signals[i], &action, NULL);
	}
	const int fd = mkstemp(name), error = errno;

	if (fd >= 0)
		memcpy(temporary, name, sizeof(temporary));
	sigprocmask(SIG_SETMASK, &before, NULL);
	errno = error;
	return fd;
}

int
replace_begin(const char *path, const struct stat *old)
{
	const mode_t mask = umask(0);
	mode_t mode = old != NULL ? old->st_mode & 07777 : 0666 & ~mask;

	umask(mask);
	if (!resolve(path) || (old != NULL && access(target, W_OK) != 0))
		return -1;
	const int fd = make_temporary();

	if (fd < 0)
		return -1;
	/* Only root may give a file away; a new owner must not inherit set-ID.
	 */
	if (old != NULL && fchown(fd, old->st_uid, old->st_gid) != 0) {
		mode &= 0777;
		if (fchown(fd, (uid_t)-1, old->st_gid) != 0)
			errno = 0;
	}
	fchmod(fd, mode);
	return fd;
}

bool
replace_commit(int fd)
{
	return (fsync(fd) == 0 || errno == EINVAL) && close(fd) == 0 &&
	    rename(temporary, target) == 0;
}
