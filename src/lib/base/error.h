/*
 * Messages on stderr, and exit statuses. Each message is printed as one line,
 * "TOOL: MESSAGE", so a format has no newline.
 */
#ifndef WEIR_BASE_ERROR_H
#define WEIR_BASE_ERROR_H

#include "lib/base/text.h"

enum status {
	STATUS_DONE,
	STATUS_LIMIT, /* the result fails a test, such as --fail-above */
	STATUS_ERROR,
	STATUS_NO_FIGURE /* the input gives no figure to print */
};

struct messages {
	const char *tool;
	const char *failed_upstream; /* a tool whose failure we pass on */
	bool quiet, verbose, strict;
	bool muted;           /* set while a file is reread, to avoid repeats */
	void (*before)(void); /* erases the progress line */
	void (*on_failure)(void); /* cleans up; must not allocate */
};

extern struct messages messages;

#define MESSAGE_SIZE 2048

/*
 * Print a message and exit. Any thread may call these functions, and only the
 * first call prints. die_usage adds a pointer to --help.
 */
_Noreturn void die(const char *format, ...) PRINTF(1, 2);
_Noreturn void die_usage(const char *format, ...) PRINTF(1, 2);
_Noreturn void die_no_figure(const char *format, ...) PRINTF(1, 2);

/* --quiet hides a warning, and --verbose shows a remark. Not for a map. */
void warning(const char *format, ...) PRINTF(1, 2);
void remark(const char *format, ...) PRINTF(1, 2);

INLINE void
usage_if(bool wrong, const char *why)
{
	if (wrong)
		die_usage("%s", why);
}

/*
 * The user's text, made safe for a message: control characters are escaped, and
 * the text is cut short with "..." after about `bytes` bytes, at most 240. The
 * result of SHOW lasts only to the end of the full expression.
 */
struct shown {
	char text[256];
};

struct shown show_within(struct text text, size_t bytes);

#define SHOW(slice) (show_within((slice), 48).text)
#define SHOW_STRING(string) (show_within(text_of(string), 240).text)
#define PLURAL(count) ((count) == 1 ? "" : "s")

#endif
