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
static _Atomic int64_t start, due; /* in milliseconds */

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

/* Of several threads that find the line due, only one gets true. */
static bool
is_due(void)
{
	const int64_t now = milliseconds();
	int64_t was = due;

	if (was == 0) {
		start = now;
		due = now + FIRST_AFTER;
		return false;
	}
	return now >= was &&
	    atomic_compare_exchange_strong(&due, &was, now + THEN_EVERY) &&
	    is_foreground_terminal();
}

static void
draw(const char *state)
{
	char line[96];

	snprintf(line, sizeof(line), "\r%s: %s\033[K\r", messages.tool, state);
	messages.before = progress_erase;
	showing = true;
	write_all(STDERR_FILENO, text_of(line));
}

void
progress_show(const struct source *source, size_t bytes_read)
{
	char state[64];

	if (messages.quiet || !source_is_file(source) || !is_due())
		return;
	const size_t position = source_position(source, bytes_read);
	const size_t size = MAX((size_t)source->status.st_size, position);

	snprintf(state, sizeof(state), "%s%zu%% of %zu MB",
	    messages.muted ? "reading again, " : "",
	    position * 100 / MAX(size, 1), (size + 999999) / 1000000);
	draw(state);
}

void
progress_sorting(void)
{
	char state[64];

	if (messages.quiet || !is_due())
		return;
	snprintf(state, sizeof(state), "sorting, %.1f s so far",
	    (double)(milliseconds() - start) / 1000);
	draw(state);
}

void
progress_erase(void)
{
	if (atomic_exchange(&showing, false))
		write_all(STDERR_FILENO, text_of("\r\033[K"));
}
