/* Writes to a pipe so that even a fatal signal leaves whole rows. */

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "csv/parse/parser.h"
#include "engine/output/pipe.h"
#include "engine/output/signals.h"
#include "lib/base/error.h"
#include "lib/base/io.h"

/* A write in progress must fit in the reserve that on_signal opens. */
#define MAX_WRITE (PIPE_RESERVE / 2)

/* How long a signalled tool waits for the reader, if the pipe is still full. */
#define GRACE_SECONDS 1

static int pipe_fd;
static bool (*line_is_wanted)(void);

static atomic_int caught;   /* the first fatal signal */
static atomic_bool claimed; /* a thread or a handler is writing */

/* Uses a single write, and only async-signal-safe calls. */
static void
write_failure_line(void)
{
	const char *const parts[] = { "\"" FAILURE_OPENING,
		messages.failed_upstream != NULL ? messages.failed_upstream :
						   messages.tool,
		FAILURE_CLOSING "\n" };
	char line[128];
	size_t len = 0;

	for (size_t i = 0; i < LENGTH(parts); i++)
		for (const char *p = parts[i]; *p != '\0' && len < sizeof(line);
		     p++)
			line[len++] = *p;
	write_all(pipe_fd, (struct text){ line, len });
}

static _Noreturn void
end_by_signal(void)
{
	if (line_is_wanted())
		write_failure_line();
	die_of_signal(caught);
}

/*
 * The first signal enlarges the pipe and starts the grace timer. If a write is
 * in progress, the writer ends the tool, because only the writer knows where
 * the row ends. Later signals are ignored until the timer runs out.
 */
static void
on_signal(int number)
{
	const int error = errno;
	int none = 0;

	if (atomic_compare_exchange_strong(&caught, &none, number)) {
		if (!line_is_wanted())
			die_of_signal(number);
		alarm(GRACE_SECONDS);
		catch_signal(SIGALRM, on_signal);
		open_pipe_reserve(pipe_fd);
		if (!atomic_exchange(&claimed, true))
			end_by_signal();
	} else if (number == SIGALRM && alarm(GRACE_SECONDS) == 0)
		die_of_signal(caught);
	errno = error;
}

void
pipe_begin(int fd, bool (*wants_line)(void))
{
	pipe_fd = fd;
	line_is_wanted = wants_line;
	unblock_signal(SIGALRM);
	catch_fatal_signals(on_signal);
}

/* Takes the right to write. If a handler has it, the tool is about to end. */
static void
claim(void)
{
	while (atomic_exchange(&claimed, true))
		pause();
}

static void
release(void)
{
	claimed = false;
	if (caught != 0) {
		claim();
		end_by_signal();
	}
}

/* Returns the length of the fewest whole rows that cover `min` bytes. */
static size_t
whole_rows(struct text rows, size_t min)
{
	bool quoted = false;

	for (size_t i = 0; i < rows.len; i++) {
		quoted ^= rows.data[i] == '"';
		if (i + 1 >= min && !quoted && rows.data[i] == '\n')
			return i + 1;
	}
	return rows.len;
}

bool
pipe_write(struct text rows)
{
	static size_t total_bytes;
	bool written = true;

	if (total_bytes < WIDEN_AFTER &&
	    (total_bytes += rows.len) >= WIDEN_AFTER)
		widen_pipe(pipe_fd);
	claim();
	for (size_t done = 0, len; written && done < rows.len; done += len) {
		if (caught != 0)
			rows.len = whole_rows(rows, done);
		len = MIN(rows.len - done, MAX_WRITE);
		written =
		    write_all(pipe_fd, (struct text){ rows.data + done, len });
	}
	release();
	return written;
}

void
pipe_end(void)
{
	claim();
}

void
pipe_end_in_failure(void)
{
	claim();
	write_failure_line();
}
