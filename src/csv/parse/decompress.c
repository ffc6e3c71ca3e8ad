/* Starts a decompressor, and collects its verdict. */

#include <sys/wait.h>

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "csv/parse/decompress.h"
#include "lib/base/error.h"
#include "lib/base/io.h"

#define CANNOT_RUN 127 /* the status that shells use too */

/* A question mark stands for any byte, here bzip2's block size. */
static const struct {
	const char *magic, *program, *extension;
} formats[] = {
	{ "\x1f\x8b", "gzip", ".gz" },
	{ "\x28\xb5\x2f\xfd", "zstd", ".zst" },
	{ "\3757zXZ", "xz", ".xz" },
	{ "BZh?1AY", "bzip2", ".bz2" },
};

const char *
decompressor_for(struct text start)
{
	for (size_t f = 0; f < LENGTH(formats); f++) {
		const char *const magic = formats[f].magic;
		size_t i = 0;

		while (i < start.len && magic[i] != '\0' &&
		    (magic[i] == '?' || magic[i] == start.data[i]))
			i++;
		if (magic[i] == '\0')
			return formats[f].program;
	}
	return NULL;
}

struct text
without_compression_extension(struct text name)
{
	for (size_t f = 0; f < LENGTH(formats); f++)
		if (name.len > strlen(formats[f].extension) &&
		    text_take_end(&name, formats[f].extension))
			break;
	return name;
}

/*
 * When the tool ends, however that happens, the pipe closes and the child's
 * next write kills it. Linux can also kill a child that is not writing.
 */
static _Noreturn void
run_child(const char *program, int input, int output, pid_t parent)
{
	sigset_t none;

#ifdef __linux__
	prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	signal(SIGPIPE, SIG_DFL);
	if (getppid() == parent && dup2(input, STDIN_FILENO) >= 0 &&
	    dup2(output, STDOUT_FILENO) >= 0)
		execlp(program, program, "-dc", (char *)NULL);
	_exit(CANNOT_RUN);
}

void
decompressor_start(struct decompressor *d, int fd)
{
	const pid_t parent = getpid();
	int ends[2];

	/* If the signal were ignored, the child's status would be lost. */
	signal(SIGCHLD, SIG_DFL);
	if (pipe(ends) != 0 || fcntl(ends[0], F_SETFD, FD_CLOEXEC) != 0 ||
	    (d->pid = fork()) < 0)
		die("cannot start %s: %s", d->program, strerror(errno));
	if (d->pid == 0)
		run_child(d->program, fd, ends[1], parent);
	close(ends[1]);
	d->output = ends[0];
}

void
decompressor_finish(struct decompressor *d, char *error, size_t size)
{
	char unwanted[4096];
	int status = -1;

	if (d->pid == 0)
		return;
	while (read_some(d->output, unwanted, sizeof(unwanted)) > 0)
		continue;
	close(d->output);
	while (waitpid(d->pid, &status, 0) < 0 && errno == EINTR)
		continue;
	d->pid = 0;
	if (WIFEXITED(status) && WEXITSTATUS(status) == CANNOT_RUN)
		snprintf(error, size,
		    "cannot run %s to decompress it; install that, or add it to PATH",
		    d->program);
	else if (status != 0)
		snprintf(error, size,
		    "%s could not decompress all of it; the file may be damaged or cut short",
		    d->program);
}
