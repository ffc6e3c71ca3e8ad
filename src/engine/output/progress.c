/* Draws and erases the progress line. */

#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "engine/output/progress.h"
#include "lib/base/io.h"

#define FIRST_AFTER 1000 /* milliseconds */
#define THEN_EVERY 200

static atomic_bool showing;

static int64_t
milliseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* A job in the background must not write over what its user is typing. */
static bool
is_foreground_terminal(void)
{
	const pid_t foreground = tcgetpgrp(STDERR_FILENO);

	return isatty(STDERR_FILENO) &&
	    (foreground < 0 || foreground == getpgrp());
}

void
progress_show(const struct source *source, size_t bytes_read)
{
	static int64_t due;
	char line[96];

	if (messages.quiet || messages.muted || !source_is_file(source))
		return;
	const int64_t now = milliseconds();

	if (due == 0)
		due = now + FIRST_AFTER;
	if (now < due)
		return;
	due = now + THEN_EVERY;
	const size_t position = source_position(source, bytes_read);
	const size_t size = MAX((size_t)source->status.st_size, position);

	if (size == 0 || !is_foreground_terminal())
		return;
	snprintf(line, sizeof(line), "\r%s: %zu%% of %zu MB\033[K\r",
	    messages.tool, position * 100 / size, (size + 999999) / 1000000);
	messages.before = progress_erase;
	showing = true;
	write_all(STDERR_FILENO, text_of(line));
}

void
progress_erase(void)
{
	if (atomic_exchange(&showing, false))
		write_all(STDERR_FILENO, text_of("\r\033[K"));
}
