/* Formats messages, and ends the tool after an error. */

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "lib/base/error.h"
#include "lib/base/io.h"
#include "lib/base/parallel.h"
#include "lib/base/utf8.h"

struct messages messages = { .tool = "weir" };

/* Uses one write, so that messages from a pipeline's stages do not mix. */
PRINTF(2, 0)
static void
print_message(const char *ending, const char *format, va_list args)
{
	char body[MESSAGE_SIZE], line[MESSAGE_SIZE + 256];

	vsnprintf(body, sizeof(body), format, args);
	snprintf(line, sizeof(line), "%s: %s%s\n", messages.tool, body, ending);
	if (messages.before != NULL)
		messages.before();
	write_all(STDERR_FILENO, text_of(line));
}

PRINTF(3, 0)
static _Noreturn void
fail(enum status status, const char *ending, const char *format, va_list args)
{
	static pthread_mutex_t first = PTHREAD_MUTEX_INITIALIZER;

	/* The lock is never released, so only the first failure is printed. */
	pthread_mutex_lock(&first);
	print_message(ending, format, args);
	if (messages.on_failure != NULL)
		messages.on_failure();
	_exit((int)status);
}

_Noreturn void
die(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	fail(STATUS_ERROR, "", format, args);
}

_Noreturn void
die_usage(const char *format, ...)
{
	char ending[64];
	va_list args;

	snprintf(ending, sizeof(ending), "; see %s --help", messages.tool);
	va_start(args, format);
	fail(STATUS_ERROR, ending, format, args);
}

_Noreturn void
die_no_figure(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	fail(STATUS_NO_FIGURE, ", so there is no figure", format, args);
}

void
warning(const char *format, ...)
{
	va_list args;

	assert(!in_map);
	va_start(args, format);
	if (!messages.quiet && !messages.muted)
		print_message("", format, args);
	va_end(args);
}

void
remark(const char *format, ...)
{
	va_list args;

	assert(!in_map);
	va_start(args, format);
	if (messages.verbose && !messages.muted)
		print_message("", format, args);
	va_end(args);
}

struct shown
show_within(struct text text, size_t bytes)
{
	struct shown shown;
	size_t len = 0;

	assert(bytes <= 240);
	while (text.len > 0 && len < bytes)
		len += utf8_take_visible(&text, shown.text + len);
	snprintf(shown.text + len, sizeof(shown.text) - len, "%s",
	    text.len > 0 ? "..." : "");
	return shown;
}
